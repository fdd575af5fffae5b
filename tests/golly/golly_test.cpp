// Steps random rules on random worlds here and in Golly's bgolly, and compares the cells. Both
// start from the file that lanelife writes, so Golly reads our spelling too. No rule has B0, for
// which Golly shows complemented cells.
#include <array>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <system_error>

#include <lanelife/io.hpp>

#include "support/boards.hpp"
#include "support/sandbox.hpp"

namespace lanelife::test {
namespace {

enum class Notation { life_like, von_neumann, hexagonal, hensel, map6, map22, map86, count };

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  std::int64_t below(std::size_t limit) { return static_cast<std::int64_t>(random_() % limit); }

  std::string rule(Notation notation) {
    switch (notation) {
      case Notation::life_like:
        return lists("12345678", false);
      case Notation::von_neumann:
        return lists("1234", false) + "V";
      case Notation::hexagonal:
        return lists("123456", false) + "H";
      case Notation::hensel:
        return lists("12345678", true);
      case Notation::map6:
        return map(6);
      case Notation::map22:
        return map(22);
      default:
        return map(86);
    }
  }

  /// Tiny, small, or near the end of a word.
  std::int64_t side() {
    const std::int64_t kind = below(4);
    if (kind == 0) return 1 + below(4);
    if (kind == 1) return 64 * (1 + below(2)) - 1 + below(3);
    return 5 + below(40);
  }

 private:
  std::string some_of(std::string_view symbols) {
    std::string chosen;
    for (const char symbol : symbols) chosen.append(below(2), symbol);
    return chosen;
  }

  std::string list(const std::string& counts, bool with_letters) {
    constexpr std::array letters = {
        "", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""};
    std::string text;
    for (const char count : some_of(counts)) {
      text += count + (with_letters ? some_of(letters.at(count - '0')) : "");
    }
    return text;
  }

  std::string lists(const std::string& counts, bool with_letters) {
    const std::string birth = list(counts, with_letters);
    return "B" + birth + "/S" + list("0" + counts, with_letters);
  }

  std::string map(int digits) {
    constexpr std::string_view base64 =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text = "MAP";
    for (int i = 0; i < digits; ++i) text += base64[below(i == 0 ? 32 : 64)];  // B0 is bit 32.
    return text;
  }

  std::mt19937 random_;
};

struct Topology {
  std::string name;
  std::string suffix;  ///< With w, h and s for the width, the height and a shift.
};

void PrintTo(const Topology& topology, std::ostream* out) { *out << topology.name; }

std::string fill_in(std::string_view suffix, Size size, std::int64_t shift) {
  std::string text;
  for (const char symbol : suffix) {
    const std::int64_t value = symbol == 'w' ? size.width : symbol == 'h' ? size.height : shift;
    text += symbol >= 'a' ? std::to_string(value) : std::string{symbol};
  }
  return text;
}

class Golly : public testing::Test {
 protected:
  void SetUp() override {
    try {
      static_cast<void>(sandbox_.run("bgolly", {}));
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::no_such_file_or_directory) throw;
      GTEST_SKIP() << "bgolly is not installed; Debian's package is golly";
    }
  }

  /// The cells of `window`, which must hold them all, after `generations`.
  Board in_golly(const std::string& file, std::int64_t generations, Box window) {
    std::ostringstream script;
    // On a bounded grid, a longer step advances only one generation.
    for (std::int64_t i = 0; i < generations; ++i) script << "step 1\n";
    script << "copy " << window.left << ' ' << window.top << ' ' << window.right << ' '
           << window.bottom << "\nshowcut\nquit\n";
    sandbox_.write("script", script.str());
    sandbox_.write("in.rle", file);
    const Outcome outcome = sandbox_.run("bgolly", {"--exec", "script", "in.rle"});

    constexpr std::string_view before_cells = "pixels copied.";
    const std::size_t start = outcome.out.find(before_cells);
    if (start == std::string::npos) throw std::runtime_error("bgolly said: " + outcome.out);
    std::istringstream points(outcome.out.substr(start + before_cells.size()));
    Board board(window.size());
    for (Point cell; points >> cell.x >> cell.y;) board.set(cell, true);
    return board;
  }

  /// Golly keeps the place and the generation only in the macrocell files that it writes.
  io::Pattern resaved(const io::Pattern& pattern, const std::string& name,
                      std::uint64_t generation) {
    io::save(sandbox_.folder() / name, pattern);
    const Outcome outcome = sandbox_.run(
        "bgolly", {"-a", "HashLife", "-m", std::to_string(generation), "-o", "out.mc", name});
    if (outcome.status != 0) throw std::runtime_error("bgolly said: " + outcome.out);
    return io::load(sandbox_.folder() / "out.mc");
  }

 private:
  Sandbox sandbox_;
};

// If RLE passes, then our reading of macrocell is right, and cannot hide a fault in our writing.
TEST_F(Golly, OpensOurFilesAtTheSamePlaceRuleAndGeneration) {
  const std::vector<std::pair<const char*, Point>> worlds = {
      {"B3/S23", {-7, -6}},      {"B36/S23", {-1'000'003, 70'001}}, {"B2-a/S12", {5, -300}},
      {"B3/S23:T40,31", {7, 4}}, {"B3/S23:P41,30", {-20, -15}},     {"B3/S23:K40*,30", {-6, -15}}};
  for (const auto& [text, corner] : worlds) {
    const RuleString rule = RuleString::parse(text);
    const io::Pattern start{.cells = CellSet(soup({13, 11}), corner),
                            .rule = rule.rule,
                            .bounds = rule.bounds.value_or(Bounds{}),
                            .generation = 5'000'000'000,
                            .name = "R B1/S1",
                            .comments = {std::string(30'000, '*')}};
    Universe universe(start.cells, {.rule = start.rule, .bounds = start.bounds});
    universe.step(8);
    ASSERT_NE(universe.population(), 0U);
    const io::Pattern end{.cells = universe.cells(),
                          .rule = start.rule,
                          .bounds = start.bounds,
                          .generation = start.generation + 8};
    for (const char* name : {"in.rle", "in.mc", "in.rle.gz", "in.mc.gz"}) {
      EXPECT_EQ(resaved(start, name, end.generation), end) << text << " in " << name;
    }
  }
}

class AgainstGolly : public Golly, public testing::WithParamInterface<Topology> {};

TEST_P(AgainstGolly, RandomRulesGiveTheSameCells) {
  constexpr int notations = static_cast<int>(Notation::count);
  constexpr int cases = 3 * notations;
  // --gtest_shuffle, with --gtest_repeat, tries other seeds.
  const int seed = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  Dice dice(std::accumulate(GetParam().name.begin(), GetParam().name.end(), 10'000 * seed));
  int cases_with_cells = 0;
  for (int i = 0; i < cases; ++i) {
    Size size{dice.side(), dice.side()};
    if (GetParam().name == "sphere") size.height = size.width;
    const std::string rule = dice.rule(static_cast<Notation>(i % notations));
    const std::string text = rule + fill_in(GetParam().suffix, size, 1 + dice.below(70));
    const std::int64_t generations = 1 + dice.below(i % 2 == 0 ? 4 : 40);
    SCOPED_TRACE(text + " after " + std::to_string(generations));

    const RuleString parsed = RuleString::parse(text);
    const Box start = Bounds{size}.box();
    const io::Pattern pattern{
        .cells = CellSet(soup(size, {.density = 0.4, .seed = static_cast<std::uint64_t>(i)}),
                         start.corner()),
        .rule = parsed.rule,
        .bounds = parsed.bounds.value_or(Bounds{})};
    Universe universe(pattern.cells, {.rule = pattern.rule, .bounds = pattern.bounds});
    universe.step(generations);
    if (universe.population() != 0) ++cases_with_cells;

    const Box reach{start.left - generations, start.top - generations, start.right + generations,
                    start.bottom + generations};
    const Board ours = universe.cells().to_board(reach);
    ASSERT_EQ(population(ours), universe.population());

    std::ostringstream stream;
    io::write(stream, pattern, io::Format::rle);
    std::string file = stream.str();
    ASSERT_EQ(ours, in_golly(file, generations, reach)) << "as lanelife spells it";
    // Or a misread rule would be passed on to Golly, and the two would agree.
    const std::string canonical = to_string(parsed);
    file.replace(file.find(canonical), canonical.size(), text);
    ASSERT_EQ(ours, in_golly(file, generations, reach)) << "as it was typed";
  }
  EXPECT_GT(cases_with_cells, cases / 3);
}

INSTANTIATE_TEST_SUITE_P(, AgainstGolly,
                         testing::ValuesIn(std::vector<Topology>{
                             {"unbounded", ""},
                             {"dead", ":Pw,h"},
                             {"dead_row", ":P0,h"},
                             {"dead_column", ":Pw,0"},
                             {"torus", ":Tw,h"},
                             {"tube_row", ":T0,h"},
                             {"tube_column", ":Tw,0"},
                             {"torus_shifted_right", ":Tw+s,h"},
                             {"torus_shifted_left", ":Tw-s,h"},
                             {"torus_shifted_down", ":Tw,h+s"},
                             {"torus_shifted_up", ":Tw,h-s"},
                             {"klein_width", ":Kw*,h"},
                             {"klein_height", ":Kw,h*"},
                             {"klein_width_shifted", ":Kw*+1,h"},
                             {"klein_height_shifted", ":Kw,h*+1"},
                             {"cross_surface", ":Cw,h"},
                             {"sphere", ":Sw"},
                         }),
                         [](const auto& topology) { return topology.param.name; });

}  // namespace
}  // namespace lanelife::test
