// The parts of a PBM file, for those who read or write only some of its rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "io/draft.hpp"
#include "io/output.hpp"

namespace lanelife::io {

/// Reads from the magic number up to the first cell.
Draft read_pbm_header(Input& input, const ReadOptions& options);
/// Bytes to spare mean that the size is wrong, which would shear the picture.
void check_pbm_end(Input& input, Location header, Size size);
/// The header of a P4 file that holds the cells in `window`.
void write_pbm_header(Output& output, const Pattern& pattern, Box window);

constexpr std::size_t pbm_row_bytes(std::int64_t width) {
  return (static_cast<std::size_t>(width) + 7) / 8;
}
/// Turns a row's bytes of P4 into the words of a board, in place.
void from_pbm_row(std::uint64_t* row, std::int64_t width);
/// Fills `words` from a row as long, and returns them as bytes, of which pbm_row_bytes() count.
std::string_view to_pbm_row(const std::uint64_t* row, std::span<std::uint64_t> words);

}  // namespace lanelife::io
