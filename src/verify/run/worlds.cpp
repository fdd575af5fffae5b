#include "verify/run/worlds.hpp"

#include <algorithm>
#include <memory>
#include <random>
#include <vector>

#include <lanelife/live_cells.hpp>
#include <lanelife/soup.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "engine/world.hpp"

namespace lanelife::verify {
namespace {

using Points = std::vector<Point>;

/// Sides stay finite under a rule or edges that an endless world cannot have.
Bounds bounds_of_world(const Case& call, Size size) {
  const std::int64_t endless = Setup::parse(call.setup).endless;
  if (call.rule.table()[0] || !engine::are_plain(call.edges)) return {size, call.edges};
  return {{(endless & 1) != 0 ? 0 : size.width, (endless & 2) != 0 ? 0 : size.height}, call.edges};
}

Point corner_of_board(Size size) { return Bounds{size}.box().corner(); }

Board folded(const Points& cells, Size size) {
  Board board(size);
  for (const Point cell : cells) {
    const Point offset = cell - corner_of_board(size);
    const Point on_board{bits::wrap(offset.x, size.width), bits::wrap(offset.y, size.height)};
    board.set(on_board, !board.get(on_board));
  }
  return board;
}

std::optional<Box> box_around(const Points& cells) {
  std::optional<Box> box;
  for (const Point cell : cells) {
    box = enclosing(box.value_or(Box::at(cell, {1, 1})), Box::at(cell, {1, 1}));
  }
  return box;
}

/// A small pattern that is pasted in some mode.
struct Paste {
  Board pattern;
  Point corner;
  PasteMode mode;
};

/// Makes the case's calls. Edits land beside a live cell, since that is where they matter.
void play(auto& world, std::uint64_t generations, const Case& call, Box bounds) {
  const Setup setup = Setup::parse(call.setup);
  std::mt19937_64 random(setup.edits);
  const auto below = [&](std::uint64_t limit) {
    return static_cast<std::int64_t>(random() % limit);
  };
  for (std::uint64_t left = generations; left > 0;) {
    const std::uint64_t length =
        setup.call_length == 0 ? left : std::min<std::uint64_t>(left, setup.call_length);
    world.step(length);
    left -= length;
    if (setup.edits == 0 || below(3) != 0) continue;

    const Points cells = world.cells();
    const Point near = cells.empty() ? Point{} : cells[below(cells.size())];
    if (below(3) == 0) {
      const Point cell = near + Point{below(3) / 2, below(3) / 2};
      if (bounds.contains(cell)) world.flip(cell);
      continue;
    }
    const Point aside{below(13) - 8, below(13) - 8};
    const Size size{1 + below(5), 1 + below(5)};
    const Box area = overlap(Box::at(near + aside, size), bounds);
    constexpr std::array modes{PasteMode::copy, PasteMode::bit_or, PasteMode::bit_xor};
    const PasteMode mode = modes.at(below(modes.size()));
    if (!is_empty(area))
      world.paste({soup(area.size(), {.density = 0.6, .seed = random()}), area.corner(), mode});
  }
}

/// A list of cells, which is drawn on a board just large enough for each call.
class PlainWorld {
 public:
  PlainWorld(const Board& start, const Case& call, reference::Step oracle)
      : call_(call), bounds_(bounds_of_world(call, start.size())), oracle_(oracle) {
    read(start, corner_of_board(start.size()));
  }

  [[nodiscard]] const Points& cells() const { return cells_; }

  void step(std::uint64_t generations) {
    constexpr std::uint64_t margin = 4;
    for (std::uint64_t done = 0; done < generations; done += margin) {
      on_board(box_around(cells_).value_or(Box{}), margin, [&](Board& board, Point /*corner*/) {
        for (std::uint64_t i = done; i < std::min(done + margin, generations); ++i) {
          oracle_(board, call_.rule, call_.edges);
        }
      });
    }
  }

  void flip(Point cell) { paste({Board::from_text("#"), cell, PasteMode::bit_xor}); }

  void paste(const Paste& edit) {
    const Box area = Box::at(edit.corner, edit.pattern.size());
    on_board(enclosing(box_around(cells_).value_or(area), area), 0,
             [&](Board& board, Point corner) {
               lanelife::paste(edit.pattern, board, edit.corner - corner, edit.mode);
             });
  }

 private:
  void read(const Board& board, Point corner) {
    cells_.clear();
    for (const Point cell : live_cells(board)) cells_.push_back(corner + cell);
  }

  void on_board(Box wanted, std::int64_t margin, const auto& change) {
    const Box window = engine::DenseCells::window_around(bounds_, wanted, margin);
    Board board(window.size());
    for (const Point cell : cells_) board.set(cell - window.corner());
    change(board, window.corner());
    read(board, window.corner());
  }

  const Case& call_;
  Bounds bounds_;
  reference::Step oracle_;
  Points cells_;
};

class EngineWorld {
 public:
  EngineWorld(engine::Context& context, const Board& start, const Bounds& bounds)
      : context_(context),
        world_(std::make_unique<engine::World>(context, bounds,
                                               CellSet(start, corner_of_board(start.size())))) {}

  [[nodiscard]] Points cells() const {
    Points cells;
    world_->borrow_cells().for_each_run([&](Point first, std::int64_t length) {
      for (std::int64_t x = 0; x < length; ++x) cells.push_back(first + Point{x, 0});
    });
    return cells;
  }
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

  void step(std::uint64_t generations) {
    world_->advance(generations);
    // Now and then, since reading takes longer than a short call.
    if (++calls_ % 8 != 1) return;
    if (calls_ % 16 != 1) world_ = std::make_unique<engine::World>(context_, *world_);
    if (const char* wrong = disagreement(); wrong != nullptr && !fault_) {
      fault_ = Fault{std::string(wrong) + " disagrees with the world's cells at generation " +
                     std::to_string(world_->age())};
    }
  }

  void flip(Point cell) { world_->set(cell, !world_->get(cell)); }

  void paste(const Paste& edit) {
    const Box area = Box::at(edit.corner, edit.pattern.size());
    world_->apply({area, Piece{edit.pattern, edit.corner}, edit.mode, area});
  }

 private:
  [[nodiscard]] const char* disagreement() const {
    const Points all = cells();
    if (world_->population() != all.size()) return "the population";
    if (world_->bounding_box() != box_around(all)) return "the bounding box";
    if (all.empty()) return nullptr;
    if (!world_->get(all.front()) || !world_->get(all.back())) return "a single cell";
    // A window with one live cell in its corner, so that it cuts through whatever is there.
    const Box window = Box::at(all[all.size() / 2], {70, 70});
    Points seen;
    read_live_cells(*world_, window, [&](Point cell) { seen.push_back(cell); });
    Points wanted = all;
    std::erase_if(wanted, [&](Point cell) { return !window.contains(cell); });
    return seen == wanted ? nullptr : "a window";
  }

  engine::Context& context_;
  std::unique_ptr<engine::World> world_;
  std::uint64_t calls_ = 0;
  std::optional<Fault> fault_;
};

}  // namespace

Board world_result(const Board& start, std::uint64_t generations, const Case& call,
                   reference::Step oracle) {
  PlainWorld world(start, call, oracle);
  play(world, generations, call, bounds_of_world(call, start.size()).box());
  return folded(world.cells(), start.size());
}

std::optional<Fault> check_world(engine::Context& context, const Case& call,
                                 const Board& expected) {
  const Bounds bounds = bounds_of_world(call, call.input.size());
  EngineWorld world(context, call.input, bounds);
  play(world, call.generations, call, bounds.box());
  Board actual = folded(world.cells(), call.input.size());
  if (const std::optional<Point> cell = first_difference(actual, expected)) {
    return Fault{"cell " + to_string(*cell) + " is wrong", std::move(actual)};
  }
  return world.fault();
}

}  // namespace lanelife::verify
