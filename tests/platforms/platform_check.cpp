// platform_check SHARE: shows that a platform has the same soups, cells, hashes and files as
// x86-64 Linux, and then runs that share of the checker's cases. It needs no test library, so that
// any cross compiler can build it.
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include <lanelife/lanelife.h>
#include <lanelife/io.hpp>
#include <lanelife/lanelife.hpp>
#include <lanelife/verify.hpp>

namespace lanelife {
namespace {

/// FNV-1a, which sees only bytes, and so does not share a fault with hash().
std::uint64_t digest(const auto& bytes) {
  std::uint64_t sum = 0xCBF2'9CE4'8422'2325;
  for (const auto byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100'0000'01B3;
  return sum;
}

Board known_soup() { return soup({333, 200}, {.density = 0.37, .seed = 1ULL << 40, .index = 7}); }

std::uint64_t stepped_digest(const char* rule, Edges edges) {
  Board board = known_soup();
  Engine({.rule = Rule::parse(rule), .edges = edges, .threads = 2}).step(board, 300);
  return digest(to_string(board));
}

std::uint64_t window_digest(std::int64_t scale) {
  Universe universe(CellSet(known_soup(), {std::int64_t{1} << 40, -100}));
  universe.step(500);
  std::vector<std::uint8_t> shades(std::size_t{100} * 40);
  universe.density({(std::int64_t{1} << 40) - 13, -111}, {100, 40}, scale, shades, 100);
  return digest(shades);
}

/// 0 unless the file reads back.
std::uint64_t file_digest(io::Format format) {
  const Bounds bounds{known_soup().size()};
  const io::Pattern pattern{.cells = CellSet(known_soup(), bounds.box().corner()),
                            .bounds = bounds};
  std::stringstream file;
  io::write(file, pattern, format);
  return io::read(file, "file").cells == pattern.cells ? digest(file.str()) : 0;
}

std::uint64_t settled_batch() {
  Batch batch({12, 12}, 300);
  fill_soups(batch);
  std::uint64_t generations = 0;
  for (const std::optional<Cycle>& cycle : BatchEngine().settle(batch))
    generations += cycle.value_or(Cycle{}).transient;
  return generations;
}

/// A board too large for any address space must be an error, and not wrap round to a small one.
std::uint64_t status_of_vast_board() {
  LanelifeBoard* board = nullptr;
  return lanelife_board_create(1U << 31, 1U << 31, &board);
}

bool has_known_answers() {
  const Universe acorn(CellSet(Board::from_text(".#..... ...#... ##..###")));
  const struct {
    const char* name;
    std::uint64_t actual;
    std::uint64_t expected;
  } answers[] = {
      {"soup", digest(to_string(known_soup())), 0x25F54293CA205048},
      {"hash", hash(known_soup()), 0x56B85B226C91372A},
      {"Life on a torus", stepped_digest("B3/S23", Edges::torus()), 0x01FC1F7B97DB832F},
      {"B2-a/S12 with dead edges", stepped_digest("B2-a/S12", Edges::dead()), 0xFA8B33AF46D4455A},
      {"window", window_digest(1), 0x3BB82F8BE5B09D2E},
      {"density map", window_digest(8), 0xFF5C9D391D9B3D61},
      {"RLE", file_digest(io::Format::rle), 0x10868EB05176F449},
      {"PBM", file_digest(io::Format::pbm), 0x25FACEDD7CA229B9},
      {"NumPy", file_digest(io::Format::npy), 0xE23CE6F13B4C5BB9},
      {"macrocell", file_digest(io::Format::macrocell), 0xE671C4B2A3397A53},
      {"batch", settled_batch(), 20635},
      {"acorn", identify(acorn).generation, 5206},
      {"vast board", status_of_vast_board(), LANELIFE_ERROR_MEMORY_LIMIT}};
  bool all_agree = true;
  for (const auto& [name, actual, expected] : answers) {
    if (actual == expected) continue;
    std::printf("%s: %s, not %s\n", name, std::to_string(actual).c_str(),
                std::to_string(expected).c_str());
    all_agree = false;
  }
  return all_agree;
}

bool kernels_pass(double share) {
  std::vector<std::string> names;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.supported && !kernel.reference) names.emplace_back(kernel.name);
  }
  bool all_pass = true;
  for (const verify::Result& result : verify::check_kernels(names, {.share = share})) {
    const bool passed = result.verdict == verify::Verdict::passed;
    std::printf("%s %s, in %s cases\n", result.name.c_str(), passed ? "passed" : "FAILED",
                std::to_string(result.cases).c_str());
    if (const auto& failure = result.failure)
      std::printf("  %s: %s\n", failure->example.setup.c_str(), failure->cause.c_str());
    all_pass = all_pass && passed;
  }
  return all_pass;
}

}  // namespace
}  // namespace lanelife

int main(int argc, char** argv) try {
  const double share = argc == 2 ? std::strtod(argv[1], nullptr) : 1;
  if (!lanelife::has_known_answers()) return 1;
  std::puts("the known answers agree");
  return share == 0 || lanelife::kernels_pass(share) ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
