// NumPy arrays of boards, read and written a board at a time. Any integer but 0 is alive, and a
// float must be 0 or 1. The header is padded with spaces so that the elements begin at a multiple
// of 64:
//
//   \x93NUMPY <major> <minor> <length> {'descr': '|u1', 'fortran_order': False, 'shape': (3, 4), }
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/board.hpp>

#include "io/stream/input.hpp"
#include "io/stream/output.hpp"

namespace lanelife::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyHeader {
  std::vector<std::uint64_t> shape;
  std::size_t element_bytes = 1;
  bool floats = false;
  bool swapped = false;  ///< Its byte order is not this machine's.
  bool fortran_order = false;
  std::size_t length = 0;  ///< The bytes before the first element.
};

/// Reads the shape (N, H, W), or (H, W) as one board. In C order it holds no more than a buffer of
/// the file. Fortran order interleaves the boards, so it then holds them all, at a bit a cell.
class NpyReader {
 public:
  /// Reads the header.
  NpyReader(Input& input, std::uint64_t max_memory);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] Size size() const { return size_; }

  /// Finds a file that is cut off before any work is done, where its length can be known.
  void require_length(std::uint64_t file_bytes) const;

  /// Both go forward, and no further than count(). Reading the last board checks the file's end.
  void skip_to(std::uint64_t index);
  void read(BoardView board);

 private:
  [[nodiscard]] std::uint64_t cells() const;
  [[noreturn]] void fail_cut_off() const;
  void read_rows(BoardView rows);
  std::span<const std::uint8_t> take_cells(std::size_t count);
  void gather(BoardView board);
  void check_end();

  Input& input_;
  std::uint64_t max_memory_;
  NpyHeader header_;
  std::uint64_t count_ = 1;
  Size size_;
  std::uint64_t next_ = 0;
  std::vector<std::uint8_t> narrowed_;  // Wider elements, as a byte each.
  std::optional<Board> interleaved_;    // All of a Fortran array, as one row.
};

/// The header for uint8 in C order.
std::string npy_header(std::span<const std::uint64_t> shape);

/// One board's elements, for a file that starts with npy_header().
void write_npy_cells(Output& output, ConstBoardView board);

}  // namespace lanelife::io
