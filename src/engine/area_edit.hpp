#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <lanelife/edit.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "board/window.hpp"

namespace lanelife::engine {

/// A change to a rectangle of a world: a pattern, or else solid live cells, pasted in some mode.
/// So clearing is and_not with no pattern, and filling is bit_or.
struct AreaEdit {
  Box area;                      ///< Within the bounds, and not empty.
  std::optional<Piece> pattern;  ///< Covers the area.
  PasteMode mode;
  std::optional<Box> births;  ///< Holds every cell that can come alive, within the area.

  /// `count` cells of the pattern from `first`, for a count from 1 to 64.
  [[nodiscard]] std::uint64_t read(Point first, std::int64_t count) const {
    if (!pattern) return bits::low_mask(count);
    return bits::read(pattern->cells.row(first.y - pattern->corner.y), first.x - pattern->corner.x,
                      count);
  }

  /// Makes the change where it meets a board whose top left cell is at `corner`.
  void apply(BoardView board, Point corner) const {
    const Box part = overlap(area, Box::at(corner, board.size()));
    if (is_empty(part)) return;
    if (pattern && part == pattern->box()) {
      return paste(pattern->cells, board, part.corner() - corner, mode);
    }
    const std::int64_t left = part.left - corner.x;
    with_operator(mode, [&](auto combine) {
      for (std::int64_t y = part.top; y <= part.bottom; ++y) {
        std::uint64_t* const row = board.row(y - corner.y);
        bits::write(row, left, part.size().width, [&](std::int64_t done, std::int64_t count) {
          return combine(bits::read(row, left + done, count), read({part.left + done, y}, count));
        });
      }
    });
  }
};

}  // namespace lanelife::engine
