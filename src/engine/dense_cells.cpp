#include "engine/dense_cells.hpp"

#include <algorithm>

#include "board/storage.hpp"
#include "engine/dense_step.hpp"

namespace lanelife::engine {

Box DenseCells::window_around(const Bounds& bounds, std::optional<Box> cells, std::int64_t room) {
  const Box live = cells.value_or(Box{});
  Box box = bounds.box();
  if (bounds.size.width == 0) {
    box.left = live.left - room;
    box.right = live.right + room;
  }
  if (bounds.size.height == 0) {
    box.top = live.top - room;
    box.bottom = live.bottom + room;
  }
  if (!bounds.box().contains(box)) throw_near_last_coordinate();
  return box;
}

DenseCells::DenseCells(Workshop& workshop, const Bounds& bounds, BoardView board)
    : workshop_(workshop), bounds_(bounds), board_(board), corner_(bounds.box().corner()) {
  workshop.require_memory(least_working_bytes(workshop, board.size()), board.size());
}

DenseCells::DenseCells(Workshop& workshop, const Bounds& bounds, Board board, Point corner)
    : workshop_(workshop),
      bounds_(bounds),
      owned_(std::move(board)),
      board_(*owned_),
      corner_(corner) {
  workshop.count_as_used(board_bytes(board_.size()));
  workshop.require_memory(least_working_bytes(workshop, board_.size()), board_.size());
}

bool DenseCells::get(Point cell) const {
  return window().contains(cell) && board_.get(cell - corner_);
}

void DenseCells::set(Point cell, bool alive) {
  if (!window().contains(cell)) {
    if (!alive) return;
    const Box added = Box::at(cell, {1, 1});
    move_window(window_around(bounds_, enclosing(bounding_box().value_or(added), added), margin));
  }
  board_.set(cell - corner_, alive);
}

std::optional<Box> DenseCells::bounding_box() const {
  const std::optional<Box> box = lanelife::bounding_box(board_);
  return box ? std::optional(Box::at(corner_ + box->corner(), box->size())) : box;
}

void DenseCells::move_window(Box target) {
  workshop_.release_scratch();
  workshop_.require_memory(board_bytes(target.size()),
                           "growing the world to " + to_string(target.size()));
  Board moved(target.size(), workshop_.max_memory);
  if (const std::optional<Box> live = lanelife::bounding_box(board_)) {
    copy_cells(board_, *live, moved, corner_ + live->corner() - target.corner());
  }
  owned_ = std::move(moved);
  board_ = *owned_;
  corner_ = target.corner();
  workshop_.count_as_used(board_bytes(board_.size()));
}

std::uint64_t DenseCells::advance(std::uint64_t most) {
  if (!bounds_.finite()) {
    const std::optional<Box> live = bounding_box();
    if (!live) return most;
    most = std::min<std::uint64_t>(most, margin);
    if (!window().contains(window_around(bounds_, live, static_cast<std::int64_t>(most)))) {
      move_window(window_around(bounds_, live, margin * 3 / 2));
    }
  }
  step_every_cell(workshop_, board_, most);
  return most;
}

}  // namespace lanelife::engine
