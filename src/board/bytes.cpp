#include <lanelife/bytes.hpp>

#include <string>

#include <lanelife/error.hpp>

#include "board/operations.hpp"
#include "board/storage.hpp"
#include "kernels/list.hpp"
#include "runtime/memory.hpp"

namespace lanelife {

void require_enough_bytes(std::size_t bytes, std::size_t stride, Size size) {
  if (stride < static_cast<std::uint64_t>(size.width)) {
    throw Error(ErrorCode::invalid_argument, "a stride of " + std::to_string(stride) +
                                                 " bytes is too short for a row of " +
                                                 std::to_string(size.width) + " cells");
  }
  if (bytes <
      runtime::saturating_sum(runtime::saturating_product(stride, size.height - 1), size.width)) {
    throw Error(ErrorCode::invalid_argument, std::to_string(bytes) + " bytes with a stride of " +
                                                 std::to_string(stride) + " are too few for a " +
                                                 to_string(size) + " board");
  }
}

void pack_bytes(const kernel::BoardOperations& operations, std::span<const std::uint8_t> bytes,
                std::size_t stride, const BoardView& board) {
  require_enough_bytes(bytes.size(), stride, board.size());
  operations.pack_bytes(
      {bytes.data(), static_cast<std::ptrdiff_t>(stride), board.width(), board.height()},
      board.data(), static_cast<std::ptrdiff_t>(board.stride()));
}

void unpack_bytes(const kernel::BoardOperations& operations, const ConstBoardView& board,
                  std::span<std::uint8_t> bytes, std::size_t stride) {
  require_enough_bytes(bytes.size(), stride, board.size());
  operations.unpack_bytes(kernel_cells(board), bytes.data(), static_cast<std::ptrdiff_t>(stride));
}

void pack_bytes(std::span<const std::uint8_t> bytes, std::size_t stride, BoardView board) {
  pack_bytes(kernel::default_operations(), bytes, stride, board);
}

void unpack_bytes(ConstBoardView board, std::span<std::uint8_t> bytes, std::size_t stride) {
  unpack_bytes(kernel::default_operations(), board, bytes, stride);
}

}  // namespace lanelife
