// The library's own conversions are in the kernels, which the fuzzer is built without.
#include <lanelife/bytes.hpp>

namespace lanelife {

void pack_bytes(std::span<const std::uint8_t> bytes, std::size_t stride, BoardView board) {
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::int64_t x = 0; x < board.width(); ++x) board.set({x, y}, bytes[y * stride + x] != 0);
  }
}

void unpack_bytes(ConstBoardView board, std::span<std::uint8_t> bytes, std::size_t stride) {
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::int64_t x = 0; x < board.width(); ++x) bytes[y * stride + x] = board.get({x, y});
  }
}

}  // namespace lanelife
