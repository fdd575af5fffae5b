// Writers must not hold a whole image, because a run may be saved when it has no memory left.
#include "io/support.hpp"
#include "support/this_system.hpp"

namespace lanelife::io {
namespace {

/// Runs in the corners, and across the multiples of 8,192 and 65,536 at which long rows are split.
Pattern few_runs(Size size) {
  const Bounds bounds{size};
  const Box box = bounds.box();
  CellSet::Builder runs;
  runs.add_run(box.corner(), 1);
  runs.add_run(box.corner() + Point{8'190, 0}, 2);
  runs.add_run(box.corner() + Point{8'191, 3}, 60'000);
  runs.add_run({box.right - 2, box.top + 3}, 3);
  runs.add_run({box.left, box.top + 4}, 70);
  runs.add_run({box.right, box.bottom}, 1);
  return {.cells = std::move(runs).finish(), .bounds = bounds};
}

TEST(LargeOutput, ImagesDrawnFromRunsComeBackWhole) {
  const Pattern pattern = few_runs({70'001, 500});  // Over the 4 MiB that are copied instead.
  for (const Format format : {Format::pbm, Format::png, Format::npy}) {
    EXPECT_TRUE(parse(written(pattern, format)) == pattern) << static_cast<int>(format);
  }
}

TEST(LargeOutput, NoWriterHoldsTheBounds) {
  /// Measures at the first write, and then fails the stream.
  struct Probe : std::streambuf {
    std::int64_t used = 0;
    int_type overflow(int_type /*byte*/) override {
      used = test::address_space();
      return traits_type::eof();
    }
  };
  const Pattern pattern = few_runs({100'000, 100'000});  // 1.2 GiB as a board.
  for (const Format format : {Format::rle, Format::pbm, Format::npy, Format::cells,
                              Format::life_106, Format::macrocell, Format::png}) {
    Probe probe;
    std::ostream stream(&probe);
    const std::int64_t before = test::address_space();
    EXPECT_EQ(error_from([&] { write(stream, pattern, format, {.max_memory = 1ULL << 40}); }),
              "cannot write the pattern to the stream");
    EXPECT_GT(before, 0);
    EXPECT_LT(probe.used - before, 16 << 20) << static_cast<int>(format);
  }
}

// These would never end if they visited the dead cells.
TEST(LargeOutput, SparseFormatsIgnoreTheBoundsAndImagesAreRefusedAtOnce) {
  const Pattern pattern = few_runs({max_coordinate, max_coordinate});
  for (const Format format : {Format::rle, Format::life_106, Format::macrocell}) {
    std::ostringstream stream;
    write(stream, pattern, format, {.max_memory = 2 << 20});
    EXPECT_EQ(parse(stream.str()).cells, pattern.cells);
  }
  for (const Format format : {Format::pbm, Format::npy, Format::cells, Format::png}) {
    EXPECT_NE(error_from([&] { written(pattern, format); }).find("over the memory limit"),
              std::string::npos);
  }
}

}  // namespace
}  // namespace lanelife::io
