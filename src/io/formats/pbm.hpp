// The parts of a PBM file, for MPI ranks, which each read or write only some of its rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "io/parsed_pattern.hpp"
#include "io/stream/output.hpp"

namespace lanelife::io {

/// Reads from the magic number up to the first cell.
ParsedPattern read_pbm_header(Input& input, const ReadOptions& options);
/// Throws if bytes are left over: the stated size is then wrong, and the rows are misaligned.
void check_pbm_end(Input& input, Location header, Size size);
/// The header of a P4 file that holds the cells in `window`.
void write_pbm_header(Output& output, const Pattern& pattern, Box window);

constexpr std::size_t pbm_row_bytes(std::int64_t width) {
  return (static_cast<std::size_t>(width) + 7) / 8;
}
/// Turns a row's bytes of P4 into the words of a board, in place.
void from_pbm_row(std::uint64_t* row, std::int64_t width);
/// Turns a row into P4, using `words` of the same length as the buffer. The first pbm_row_bytes()
/// of the result are the row.
std::string_view to_pbm_row(const std::uint64_t* row, std::span<std::uint64_t> words);

}  // namespace lanelife::io
