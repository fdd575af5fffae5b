#include "engine/dense_cells.hpp"

#include <algorithm>

#include "board/cell_source.hpp"
#include "board/storage.hpp"
#include "rule/bounds.hpp"

namespace lanelife::engine {

Box DenseCells::window_around(const Bounds& bounds, std::optional<Box> cells, std::int64_t margin) {
  const Box live = cells.value_or(Box{});
  const Box box = lanelife::window_around(bounds, Box{live.left - margin, live.top - margin,
                                                      live.right + margin, live.bottom + margin});
  if (!bounds.box().contains(box)) throw_near_last_coordinate();
  return box;
}

DenseCells::DenseCells(Stepper& stepper, runtime::MemoryBudget& budget, const Bounds& bounds,
                       BoardView board)
    : stepper_(stepper),
      budget_(budget),
      bounds_(bounds),
      board_(board),
      corner_(bounds.box().corner()) {
  stepper.prepare(board.size());
}

DenseCells::DenseCells(Stepper& stepper, runtime::MemoryBudget& budget, const Bounds& bounds,
                       CellSet cells, Box window)
    : stepper_(stepper),
      budget_(budget),
      bounds_(bounds),
      reservation_(reserve_board(window.size(), "a ", " board")),
      owned_(std::move(cells).to_board(window, budget.limit())),
      board_(*owned_),
      corner_(window.corner()) {
  stepper.prepare(board_.size());
}

runtime::MemoryBudget::Reservation DenseCells::reserve_board(Size size, const char* before,
                                                             const char* after) {
  if (board_bytes(size) > budget_.available()) stepper_.release_spare_memory();
  return budget_.reserve(board_bytes(size), [&] { return before + to_string(size) + after; });
}

CellSet DenseCells::take_cells() {
  CellSet cells = CellSetAccess::taking(*owned_, corner_);
  reservation_ = {};
  return cells;
}

bool DenseCells::get(Point cell) const {
  return window().contains(cell) && board_.get(cell - corner_);
}

void DenseCells::set(Point cell, bool alive) {
  if (!alive && !window().contains(cell)) return;
  cover(Box::at(cell, {1, 1}));
  board_.set(cell - corner_, alive);
}

void DenseCells::cover(Box area) {
  if (window().contains(area)) return;
  move_window(window_around(bounds_, enclosing(bounding_box().value_or(area), area), least_margin));
}

std::optional<Box> DenseCells::bounding_box() const {
  const std::optional<Box> box = lanelife::bounding_box(board_);
  return box ? std::optional(Box::at(corner_ + box->corner(), box->size())) : box;
}

void DenseCells::move_window(Box target) {
  stepper_.release_spare_memory();
  auto reservation = reserve_board(target.size(), "growing the world to ", "");
  Board moved(target.size(), budget_.limit());
  if (const std::optional<Box> live = lanelife::bounding_box(board_)) {
    copy_cells(board_, *live, moved, corner_ + live->corner() - target.corner());
  }
  owned_ = std::move(moved);
  board_ = *owned_;
  corner_ = target.corner();
  reservation_ = std::move(reservation);
}

bool DenseCells::is_settled() {
  bool unchanged = false;
  runtime::within_memory([&] {
    const auto reservation = reserve_board(board_.size(), "a copy of a ", " board");
    Board copy(board_);
    for (std::uint64_t left = 2; left > 0;) left -= stepper_.advance(copy, left);
    unchanged = copy == board_;
  });
  return unchanged;
}

std::uint64_t DenseCells::advance(std::uint64_t most) {
  if (!bounds_.finite()) {
    const std::optional<Box> live = bounding_box();
    if (!live) return most;
    most = std::min<std::uint64_t>(most, least_margin);
    if (!window().contains(window_around(bounds_, live, static_cast<std::int64_t>(most)))) {
      move_window(window_around(bounds_, live, usual_margin));
    }
  }
  return stepper_.advance(board_, most);
}

}  // namespace lanelife::engine
