// Uses every header of the core, and sets every option.
#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "print.hpp"

using namespace lanelife;
using Sides = Edges::Sides;

namespace {

Board glider() { return Board::from_text(".#. ..# ###"); }

void soups() {
  for (const double density : {0.0, 0.1, 0.5, 0.73, 1.0})
    print("soup", soup({131, 17}, {density, 1ULL << 40, 5}));
  Board board({16, 3});
  fill_soup(board, {.seed = 1});
  std::cout << to_string(board);
}

void boards() {
  const Board a = soup({70, 9}, {.seed = 1});
  Board b = soup({70, 9}, {.seed = 2});
  print("operators", a & b, a | b, a ^ b, a - b, ~a, a == b);
  b ^= a;
  b |= rotated(a, {3, -1});
  b -= rotated(a, {0, 1});
  b &= ~a;
  invert(b);
  paste(glider(), b, {62, 2}, PasteMode::bit_xor);
  b.set({69, 8}, false);
  print("edited", b, cropped(b, {60, 1, 68, 5}), b.get({69, 8}), Board(b.view()));
  print("placed", bounding_box(centred(glider(), {10, 8})), Board::from_indices({5, 5}, {1, 7}));

  const Board small = glider();
  for (const Point cell : live_cells(small)) print("alive", to_string(cell));
  std::vector<std::uint8_t> bytes(80 * 9);
  unpack_bytes(a, bytes, 80);
  pack_bytes(bytes, 80, BoardView(b.data(), b.size(), b.stride()));
  print("bytes", a == b, int{neighbour_counts(small, Edges::dead())[4]});
}

void rules() {
  for (const char* text : {"23/36", "HighLife", "B2/S34H", "B2/S013V", "B2-a/S12"})
    print("rule", to_string(Rule::parse(text)), Rule::parse(text).table().count());
  print("table", to_string(Rule(Rule::Table(0x1234'5678'9abc'def0))), to_string(Rule()));
  for (const char* text : {"Life:T10+3,8", "Life:P0,8", "Life:K10*,8", "Life:C6,4", "Life:S7"}) {
    const RuleString rule = RuleString::parse(text);
    print("bounds", to_string(rule), std::optional(rule.bounds->box()), rule.bounds == Bounds{});
  }
  print("beyond", to_string(*Edges::cross_surface().cell_at({-1, 1}, {6, 4})));
}

void engines() {
  int calls = 0;
  const ParallelFor plain_loop = [&](int count, const std::function<void(int)>& task) {
    ++calls;
    for (int index = 0; index < count; ++index) task(index);
  };
  for (const Edges edges :
       {Edges::torus(), Edges::dead(), Edges::shifted_torus(Sides::left_and_right, 5),
        Edges::shifted_klein_bottle(Sides::top_and_bottom), Edges::cross_surface(),
        Edges::sphere()}) {
    Engine first({Rule::parse("B36/S23"), edges, "portable", 2, 1 << 28, false, plain_loop});
    Engine engine = std::move(first);
    Board board = soup({2048, 2048});
    std::uint64_t reported = 0;
    const std::uint64_t done =
        engine.step(board, 30, {[&](std::uint64_t now) { return (reported = now) > 0; }});
    print("step", board, done, reported, to_string(engine.rule()), engine.edges() == edges,
          engine.kernel(), engine.threads());
  }
  print("used the pool", calls > 0);
}

void universes() {
  CellSet::Builder builder(1 << 20);
  builder.add_run({-5, -1'000'000'000'000}, 3);
  builder.add_run({7, 2}, 10);
  CellSet cells = std::move(builder).finish();
  cells.translate({1, 1});
  Universe plane(cells);
  plane.set({100, 100});
  plane.step(51);
  print("plane", plane.generation(), plane.population(), plane.bounding_box(), plane.get({0, 0}),
        plane.cells() == cells, cells.population(), cells.bounding_box());

  const Bounds bounds{{20, 12}, Edges::klein_bottle(Sides::top_and_bottom)};
  Universe world(CellSet(glider(), {-1, -1}),
                 {Rule::parse("B38/S23"), bounds, 100, "portable", 2, 1 << 28, false, {}});
  RepeatDetector repeats(world);
  print("detector", repeats.cycle_by(10), repeats.cycle_by(100'000));
  world.step(45);
  print("settle", settle(world));
  print("world", world.generation(), to_string(RuleString{world.rule(), world.bounds()}),
        world.kernel(), world.threads());
  const CellSet last = std::move(world).cells();
  last.for_each_run([](Point start, std::int64_t cells) { print("run", to_string(start), cells); });
  const Board board = last.to_board(bounds.box());
  print("boards", *CellSet(board).view({0, 0, 19, 11}), CellSet(last).to_board(bounds.box()));
}

void cycles() {
  Engine engine;
  Board board = soup({20, 20}, {.seed = 3});
  print("detector", RepeatDetector(engine, board).cycle_by(default_max_steps));
  History history(engine, board, {.every = 50, .count = {}, .max_steps = 5000});
  for (const Generation& generation : history)
    print("history", generation.number, generation.board);
  print("ended", history.cycle(), History(engine, board, {.count = 3}).collect().back());
  print("limit", settle(engine, board, {.max_steps = 4}));
  print("settle", settle(engine, board, {5000, [](std::uint64_t) { return true; }}));
  print("settled", board);
}

void batches() {
  Batch batch({12, 10}, 6, 1 << 20);
  fill_soups(batch, {0.5, 2, 5});
  BatchEngine engine({.edges = Edges::dead(), .kernel = "portable"});
  std::size_t reported = 0;
  const bool finished = engine.step(batch.slice(1, 4), 3,
                                    {[&](std::size_t boards) { return (reported = boards) < 9; }});
  print("batch", finished, reported, engine.kernel(), engine.threads(), std::as_const(batch)[2]);
  for (const auto& cycle : engine.settle(BatchView(batch.data(), batch.size(), 6), 40))
    print("cycle", cycle);
  print("last", ConstBoardView(batch[5]));
}

}  // namespace

int main() {
  const std::vector<KernelInfo> all = kernels();
  for (const char* name :
       {"avx512", "avx2", "sse2", "neon", "portable", "scalar", "rotate", "table"})
    print(name, std::ranges::count(all, name, &KernelInfo::name));
  print("about", version().substr(0, 2), default_kernel().empty(), default_memory_limit() > 0);
  soups();
  boards();
  rules();
  engines();
  universes();
  cycles();
  batches();
  print_error("sphere", [] { Edges::sphere().require_fit({3, 4}); });
  print_error("rule", [] { Rule::parse("B9/"); });
  print_error("memory", [] { Board({4096, 4096}, 1000); });
}
