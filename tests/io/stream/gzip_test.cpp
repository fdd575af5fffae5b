
#include <fstream>

#include <lanelife/soup.hpp>

#include "io/stream/gzip.hpp"
#include "io/support.hpp"
#include "system/machine.hpp"

namespace lanelife::io {
namespace {

using namespace std::string_literals;

std::string gzipped(std::string_view bytes) {
  std::string file;
  write_gzip([&](std::string_view packed) { file += packed; },
             [&](const ByteSink& sink) { sink(bytes); });
  return file;
}

TEST(Gzip, ReadsWhatTheGzipProgramWrites) {
  EXPECT_EQ(parse("\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x4B\xCA\x57\x31\x4A\xCA"
                  "\x57\x31\xCE\x57\xE4\x02\x00\x6F\x08\xB3\x47\x0B\x00\x00\x00"s)
                .cells,
            glider());
}

TEST(Gzip, WrapsEveryFormat) {
  const Bounds bounds{{1000, 700}};
  const Pattern pattern{.cells = CellSet(soup(bounds.size), bounds.box().corner()),
                        .bounds = bounds};
  for (const char* extension : {".rle.gz", ".pbm.GZ", ".npy.gz", ".mc.gz", ".png.gz"}) {
    const std::string path = testing::TempDir() + std::to_string(system::process_id()) + extension;
    save(path, pattern);
    EXPECT_EQ(std::ifstream(path).get(), 0x1F) << extension;
    EXPECT_TRUE(load(path) == pattern) << extension;
    std::filesystem::remove(path);
  }
  EXPECT_NE(error_from([] { format_for("a.gz"); }).find("the extension"), std::string::npos);
}

TEST(Gzip, JoinsMembersAndPassesPadding) {
  EXPECT_EQ(parse(gzipped("bo$2b") + gzipped("") + gzipped("o$3o!") + "\0\0\0"s).cells, glider());
  EXPECT_EQ(parse(gzipped("\xFF\xFEo\0!\0"s)).cells, cells("#"));
  const std::string file = gzipped("o!");
  parse_with_warning(file + "more", "in: what follows");
}

TEST(Gzip, EveryCutIsAnError) {
  const std::string file = gzipped("bo$2bo$3o!");
  for (std::size_t size = 2; size < file.size(); ++size) {
    expect_cause(file.substr(0, size), "the gzip data is cut off");
  }
}

TEST(Gzip, TheChecksumCountsEvenLongAfterThePatternEnds) {
  std::string file = gzipped("bo$2bo$3o!" + std::string(1 << 20, '\n'));
  file[file.size() - 8] ^= 1;
  expect_error(file, "in: the gzip data is damaged: incorrect data check");
}

TEST(Gzip, ExpansionIsLimited) {
  const std::string file = gzipped("x = 1, y = 1\n" + std::string(2 << 20, 'b') + "o!");
  EXPECT_EQ(parse(file, {.max_memory = 3 << 20}).cells.population(), 1U);
  expect_cause(file, "the gzip data expands past the memory limit of 1 MiB", 1 << 20);
  expect_cause(gzipped(file), "this is a gzip file inside another");
}

}  // namespace
}  // namespace lanelife::io
