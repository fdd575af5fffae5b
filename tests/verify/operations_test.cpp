// The checker finds a fault in each of a kernel's operations on whole boards.
#include <gmock/gmock.h>

#include "verify/cases/families.hpp"
#include "verify/run/runner.hpp"
#include "verify/run/shrink.hpp"

namespace lanelife::verify {
namespace {

using kernel::BoardOperations;
using kernel::Cells;

constexpr const BoardOperations& sound = kernel::portable.operations;

/// The shrunk failure of the portable kernel with one flaw.
std::optional<Failure> failure_with(const std::function<void(BoardOperations&)>& spoil) {
  kernel::Kernel flawed = kernel::portable;
  spoil(flawed.operations);
  const KernelUnderTest tested =
      engine_under_test({.name = "flawed", .description = "", .kernel = &flawed});
  for (const Case& call : generate_cases(whole_board_operations, engine_capabilities(), 0, 1)) {
    const Outcome outcome = run_case(tested, call, {}, {});
    if (outcome.failure) return shrink(tested, outcome, {});
  }
  return std::nullopt;
}

std::string cause_with(const std::function<void(BoardOperations&)>& spoil) {
  const std::optional<Failure> failure = failure_with(spoil);
  return failure ? failure->cause : "none";
}

Cells in_whole_words(Cells cells) {
  cells.width = (cells.width + 63) / 64 * 64;
  return cells;
}

TEST(OperationCases, AreAmongTheFamilies) {
  EXPECT_EQ(std::ranges::count(all_families(), &whole_board_operations), 1);
}

TEST(OperationCases, FindACountOfBitsPastTheWidthAndShrinkIt) {
  const std::optional<Failure> failure = failure_with([](BoardOperations& flawed) {
    flawed.population = [](const Cells& cells) { return sound.population(in_whole_words(cells)); };
  });
  ASSERT_TRUE(failure);
  EXPECT_THAT(failure->cause, testing::StartsWith("population gave"));
  EXPECT_TRUE(failure->repeatable);
  EXPECT_EQ(failure->example.input.size(), (Size{1, 1}));
  EXPECT_EQ(failure->example.setup, "operations=1");
}

TEST(OperationCases, FindABoxThatMissesTheLastColumn) {
  const auto spoil = [](BoardOperations& flawed) {
    flawed.bounding_box = [](const Cells& cells) {
      const std::ptrdiff_t width = cells.width - (cells.width > 4096 ? 1 : 0);
      return sound.bounding_box({cells.first, cells.stride, width, cells.height});
    };
  };
  EXPECT_THAT(cause_with(spoil), testing::StartsWith("bounding_box gave"));
}

TEST(OperationCases, FindAComparisonThatSkipsARowOrTakesTheWrongStride) {
  const auto skips = [](BoardOperations& flawed) {
    flawed.are_equal = [](const Cells& cells, const kernel::Word* other, std::ptrdiff_t stride) {
      return sound.are_equal({cells.first, cells.stride, cells.width, cells.height - 1}, other,
                             stride);
    };
  };
  EXPECT_THAT(cause_with(skips), testing::StartsWith("== missed a difference"));
  const auto strides = [](BoardOperations& flawed) {
    flawed.are_equal = [](const Cells& cells, const kernel::Word* other, std::ptrdiff_t stride) {
      return sound.are_equal(cells, other, std::min(stride, cells.stride));
    };
  };
  EXPECT_THAT(cause_with(strides), testing::StartsWith("== found a difference"));
}

TEST(OperationCases, FindEachOperatorThatChangesBitsPastTheWidth) {
  const auto spoil_one = []<int how>(std::integral_constant<int, how>, const std::string& name) {
    const auto spoil = [](BoardOperations& flawed) {
      flawed.combine[how] = [](const Cells& pattern, kernel::Word* board, std::ptrdiff_t stride) {
        sound.combine[how](in_whole_words(pattern), board, stride);
      };
    };
    EXPECT_EQ(cause_with(spoil), "changed bits past the width in row 0 after " + name);
  };
  spoil_one(std::integral_constant<int, 0>(), "paste");
  spoil_one(std::integral_constant<int, 1>(), "&=");
  spoil_one(std::integral_constant<int, 2>(), "|=");
  spoil_one(std::integral_constant<int, 3>(), "^=");
  spoil_one(std::integral_constant<int, 4>(), "-=");
  spoil_one(std::integral_constant<int, 5>(), "invert");
}

TEST(OperationCases, FindConversionsThatMissACellOrWriteBetweenRows) {
  const auto misses = [](BoardOperations& flawed) {
    flawed.pack_bytes = [](const kernel::ByteCells& bytes, kernel::Word* board,
                           std::ptrdiff_t stride) {
      sound.pack_bytes(bytes, board, stride);
      if (bytes.first[0] == 1) board[0] &= ~kernel::Word{1};
    };
  };
  EXPECT_EQ(cause_with(misses), "cell (0, 0) is dead and should be alive after pack_bytes");
  const auto strays = [](BoardOperations& flawed) {
    flawed.unpack_bytes = [](const Cells& board, std::uint8_t* bytes, std::ptrdiff_t stride) {
      if (board.height > 1) bytes[board.width] = 0;
      sound.unpack_bytes(board, bytes, stride);
    };
  };
  EXPECT_EQ(cause_with(strays), "unpack_bytes left 0 in byte 1, not 166");
}

TEST(OperationCases, FindCountsOfEightThatTakeBitsPastTheWidthOrIgnoreAShift) {
  const auto takes = [](BoardOperations& flawed) {
    flawed.count_eights = [](const Cells& board, std::ptrdiff_t left, std::ptrdiff_t words,
                             kernel::Word* counts) {
      sound.count_eights(in_whole_words(board), left, words, counts);
    };
  };
  EXPECT_THAT(cause_with(takes), testing::StartsWith("count_eights gave"));
  const auto ignores = [](BoardOperations& flawed) {
    flawed.count_eights = [](const Cells& board, std::ptrdiff_t left, std::ptrdiff_t words,
                             kernel::Word* counts) {
      sound.count_eights(board, left & ~7, words, counts);
    };
  };
  EXPECT_THAT(cause_with(ignores), testing::StartsWith("count_eights gave"));
}

}  // namespace
}  // namespace lanelife::verify
