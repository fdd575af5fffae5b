// The cells live on one board, the window. Along a finite side it is the whole world. Along an
// endless one it follows the pattern, with a margin that no cell can cross in the next few
// generations, so its edges there are never felt.
#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/universe.hpp>

#include "board/storage.hpp"
#include "engine/progress.hpp"
#include "engine/step.hpp"
#include "system/memory.hpp"

namespace lanelife {
namespace {

constexpr std::uint64_t generations_per_margin = 128;

Box enclosing(Box a, Box b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

Bounds checked(const Bounds& bounds, const Rule& rule) {
  const auto [width, height] = bounds.size;
  if (std::min(width, height) < 0 || std::max(width, height) > max_coordinate) {
    throw Error(ErrorCode::invalid_argument,
                "a world's sides must be 0 for endless, or from 1 to 2^62 - 1, not " +
                    to_string(bounds.size));
  }
  bounds.edges.require_fit(bounds.size);
  if (rule.table()[0] && !bounds.finite()) {
    throw Error(ErrorCode::invalid_argument,
                "a rule with B0 would fill an endless world at once: give a size for both sides");
  }
  return bounds.whole_plane() ? Bounds{} : bounds;
}

}  // namespace

struct Universe::State {
  State(CellSet cells, const UniverseOptions& options)
      : bounds(checked(options.bounds, options.rule)),
        generation(options.generation),
        workshop({.rule = options.rule,
                  .edges = bounds.edges,
                  .threads = options.threads,
                  .max_memory = options.max_memory},
                 engine::choose_kernel(options.kernel), engine::machine_tuning()),
        window(window_around(bounds.finite() ? Box{} : cells.bounding_box().value_or(Box{}), 0)),
        board(std::move(cells).to_board(window, options.max_memory)) {
    workshop.count_as_used(board_bytes(board.size()));
    workshop.require_memory(engine::least_working_bytes(workshop, board.size()), board.size());
  }

  [[nodiscard]] Box window_around(Box cells, std::int64_t margin) const {
    Box box = bounds.box();
    if (bounds.size.width == 0) {
      box.left = cells.left - margin;
      box.right = cells.right + margin;
    }
    if (bounds.size.height == 0) {
      box.top = cells.top - margin;
      box.bottom = cells.bottom + margin;
    }
    if (!bounds.box().contains(box)) {
      throw Error(ErrorCode::unsupported, "the pattern has come too near the coordinate 2^62");
    }
    return box;
  }

  [[nodiscard]] std::optional<Box> live_box() const {
    const std::optional<Box> box = lanelife::bounding_box(board);
    return box ? std::optional(Box::at(window.corner() + box->corner(), box->size())) : box;
  }

  void move_window(Box target) {
    const std::uint64_t both_boards =
        system::saturating_sum(board_bytes(target.size()), board_bytes(board.size()));
    system::require_memory(both_boards, workshop.max_memory,
                           "growing the world to " + to_string(target.size()) + " at generation " +
                               std::to_string(generation));
    Board moved(target.size(), workshop.max_memory);
    if (const std::optional<Box> live = lanelife::bounding_box(board)) {
      copy_cells(board, *live, moved, window.corner() + live->corner() - target.corner());
    }
    board = std::move(moved);
    window = target;
    workshop.count_as_used(board_bytes(board.size()));
  }

  void step_window(std::uint64_t generations) {
    engine::step(workshop, board, generations);
    generation += generations;
  }

  void advance(std::uint64_t generations) {
    if (bounds.finite()) return step_window(generations);

    const std::uint64_t goal = generation + generations;
    while (generation < goal) {
      const std::optional<Box> live = live_box();
      if (!live) break;
      const std::uint64_t stage = std::min(goal - generation, generations_per_margin);
      if (!window.contains(window_around(*live, static_cast<std::int64_t>(stage)))) {
        move_window(window_around(*live, generations_per_margin * 3 / 2));
      }
      step_window(stage);
    }
    generation = goal;
  }

  void require_inside(Point cell) const {
    if (bounds.box().contains(cell)) return;
    throw Error(ErrorCode::invalid_argument, "cell " + to_string(cell) + " is outside the world");
  }

  Bounds bounds;
  std::uint64_t generation;
  engine::Workshop workshop;
  Box window;
  Board board;
};

Universe::Universe(CellSet cells, const UniverseOptions& options)
    : state_(std::make_unique<State>(std::move(cells), options)) {}

Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

std::uint64_t Universe::step(std::uint64_t generations, const StepOptions& options) {
  if (generations > UINT64_MAX - state_->generation) {
    throw Error(ErrorCode::invalid_argument, "the generation count would pass 2^64 - 1");
  }
  return engine::in_stages(generations, engine::least_stage(state_->workshop), options,
                           [&](std::uint64_t stage) { state_->advance(stage); });
}

bool Universe::get(Point cell) const {
  state_->require_inside(cell);
  return state_->window.contains(cell) && state_->board.get(cell - state_->window.corner());
}

void Universe::set(Point cell, bool alive) {
  State& state = *state_;
  state.require_inside(cell);
  if (!state.window.contains(cell)) {
    if (!alive) return;
    const Box added = Box::at(cell, {1, 1});
    state.move_window(state.window_around(enclosing(state.live_box().value_or(added), added),
                                          generations_per_margin));
  }
  state.board.set(cell - state.window.corner(), alive);
}

std::uint64_t Universe::generation() const { return state_->generation; }
std::uint64_t Universe::population() const { return lanelife::population(state_->board); }
std::optional<Box> Universe::bounding_box() const { return state_->live_box(); }

CellSet Universe::cells() const& { return CellSet(state_->board, state_->window.corner()); }
CellSet Universe::cells() && { return CellSet(std::move(state_->board), state_->window.corner()); }

const Rule& Universe::rule() const { return state_->workshop.rule; }
const Bounds& Universe::bounds() const { return state_->bounds; }
std::string_view Universe::kernel() const { return state_->workshop.entry.name; }
int Universe::threads() const { return state_->workshop.threads; }

}  // namespace lanelife
