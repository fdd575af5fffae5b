// What the formats that store every cell of a rectangle share: PBM, PNG, .npy and .cells.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/io.hpp>

#include "io/stream/input.hpp"

namespace lanelife::io {

/// The text chunk of a PNG whose pixels are not cells.
inline constexpr std::string_view png_picture_keyword = "lanelife picture";

/// All of a finite side, and as much of an endless side as the live cells span. It borrows the
/// pattern's own board where it can.
class Image {
 public:
  Image(const Pattern& pattern, std::uint64_t max_memory)
      : window_(window_of(pattern)), borrowed_(pattern.cells.view(window_)) {
    if (!borrowed_) copy_ = pattern.cells.to_board(window_, max_memory);
  }

  [[nodiscard]] Point corner() const { return window_.corner(); }
  [[nodiscard]] ConstBoardView cells() const { return borrowed_ ? *borrowed_ : copy_->view(); }

  static Box window_of(const Pattern& pattern) {
    const Box live = pattern.cells.bounding_box().value_or(Box{});
    const Box across = pattern.bounds.size.width != 0 ? pattern.bounds.box() : live;
    const Box down = pattern.bounds.size.height != 0 ? pattern.bounds.box() : live;
    return {across.left, down.top, across.right, down.bottom};
  }

 private:
  Box window_;
  std::optional<ConstBoardView> borrowed_;
  std::optional<Board> copy_;
};

/// A board of the size that a header states. A pipe's length is unknown, so it waits for
/// `least_bytes` more to arrive first: a header alone must not take much memory.
Board allocate_image(Input& input, Location header, Size size, std::uint64_t least_bytes,
                     std::uint64_t max_memory);

[[noreturn]] void fail_cut_off(const Input& input, Location where, Size size);

}  // namespace lanelife::io
