#include <gmock/gmock.h>

#include <cstdint>
#include <random>
#include <vector>

#include <lanelife/bytes.hpp>
#include <lanelife/error.hpp>
#include <lanelife/soup.hpp>

#include "board/operations.hpp"
#include "engine/dispatch.hpp"
#include "support/boards.hpp"

namespace lanelife {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::int64_t height = 3;
constexpr std::size_t gap = 5;

// The bytes end with the last row, so a sanitizer sees any access past it.
std::vector<std::uint8_t> rows_with_gaps(std::int64_t width, std::uint8_t value) {
  std::vector<std::uint8_t> bytes((width + gap) * height - gap, value);
  return bytes;
}

using KernelBytes = test::EveryKernel;
LANELIFE_FOR_EVERY_KERNEL(KernelBytes);

TEST_P(KernelBytes, AnyByteButZeroIsPackedAsAliveAndTheViewsPaddingIsKept) {
  std::mt19937 random(1);
  std::uniform_int_distribution bit(0, 7);
  for (std::int64_t width = 1; width <= 200; ++width) {
    std::vector<std::uint8_t> bytes = rows_with_gaps(width, 0);
    for (std::uint8_t& byte : bytes)
      byte = static_cast<std::uint8_t>((random() & 1) << bit(random));
    const std::size_t stride = words_per_row(width) + 1;
    std::vector<std::uint64_t> words(stride * height, 0xA5A5'A5A5'A5A5'A5A5);
    std::vector<std::uint64_t> expected = words;
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) {
        BoardView(expected.data(), {width, height}, stride)
            .set({x, y}, bytes[y * (width + gap) + x] != 0);
      }
    }
    pack_bytes(engine::choose_kernel(GetParam()).operations(), bytes, width + gap,
               BoardView(words.data(), {width, height}, stride));
    ASSERT_EQ(words, expected) << width;
  }
}

TEST_P(KernelBytes, UnpackingWritesZerosAndOnesAndNothingBetweenRows) {
  const Board wide = soup({200, height});
  for (std::int64_t width = 1; width <= wide.width(); ++width) {
    std::vector<std::uint8_t> bytes = rows_with_gaps(width, 7);
    std::vector<std::uint8_t> expected = bytes;
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) expected[y * (width + gap) + x] = wide.get({x, y});
    }
    unpack_bytes(engine::choose_kernel(GetParam()).operations(),
                 ConstBoardView(wide.data(), {width, height}, wide.stride()), bytes, width + gap);
    ASSERT_EQ(bytes, expected) << width;
  }
}

TEST(Bytes, AShortStrideOrTooFewBytesAreRefused) {
  Board board({4, 3});
  std::vector<std::uint8_t> bytes(13);
  EXPECT_THAT([&] { pack_bytes(bytes, 3, board); }, ThrowsMessage<Error>(HasSubstr("too short")));
  EXPECT_THAT([&] { pack_bytes(bytes, 5, board); }, ThrowsMessage<Error>(HasSubstr("too few")));
  EXPECT_THAT([&] { unpack_bytes(board, bytes, SIZE_MAX / 2 + 1); },
              ThrowsMessage<Error>(HasSubstr("too few")));
}

}  // namespace
}  // namespace lanelife
