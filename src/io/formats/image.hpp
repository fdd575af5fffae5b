// What the formats that store every cell of a rectangle share: PBM, PNG, .npy and .cells.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include <lanelife/io.hpp>

#include "io/parsed_pattern.hpp"
#include "io/stream/input.hpp"

namespace lanelife::io {

/// The text chunk of a PNG whose pixels are not cells.
inline constexpr std::string_view png_picture_keyword = "lanelife picture";

/// The rectangle that an image of the pattern covers: all of a finite side, and as much of an
/// endless side as the live cells span.
Box image_window(const Pattern& pattern);

/// A pattern's cells as rows of bits. A large image is never held whole, so that a run can be saved
/// when it has used up its memory.
class Image {
 public:
  /// Receives a row, or a part of one, as a board of height 1. Bits past its width are zero.
  using Visitor = std::function<void(ConstBoardView)>;

  /// Throws if the image, at a bit a cell, would be larger than `max_memory`. That keeps a few
  /// cells in huge bounds from filling a disk.
  Image(const Pattern& pattern, std::uint64_t max_memory);

  [[nodiscard]] Box window() const { return window_; }

  /// Visits the rows from the top. One that is wider than `widest`, which must then be a multiple
  /// of 64, comes in parts of that width.
  void for_each_row(std::int64_t widest, const Visitor& visit) const;

 private:
  void draw_rows(std::int64_t widest, const Visitor& visit) const;

  const CellSet& cells_;
  Box window_;
};

/// A board of the size that a header states. A pipe's length is unknown, so it waits for
/// `least_bytes` more to arrive first: a header alone must not take much memory.
Board allocate_image(Input& input, Location header, Size size, std::uint64_t least_bytes,
                     std::uint64_t max_memory);

/// Gives `parsed` its cells and size from an image's live pixels, and warns if one from another
/// program looks inverted or enlarged. `varied` says that the file has more than one colour.
void take_pixels(Board pixels, bool varied, ParsedPattern& parsed, const Input& input,
                 const ReadSettings& options);

[[noreturn]] void fail_cut_off(const Input& input, Location where, Size size);

}  // namespace lanelife::io
