// The batch cases reach each of a kernel's entry points for groups.
#include <gmock/gmock.h>

#include "verify/cases/families.hpp"
#include "verify/run/runner.hpp"

namespace lanelife::verify {
namespace {

using kernel::StripArea;
using kernel::Word;

/// The cause of the first failure of the portable kernel with one flaw, in the cases whose setup
/// has `word`.
std::string first_fault(void (*spoil)(kernel::Kernel&), std::string_view word = "") {
  kernel::Kernel flawed = kernel::portable;
  spoil(flawed);
  const KernelUnderTest tested =
      engine_under_test({.name = "flawed", .description = "", .kernel = &flawed});
  for (const Case& call : generate_cases(boards_in_batches, engine_capabilities(), 0, 1)) {
    if (call.setup.find(word) == std::string::npos) continue;
    const Outcome outcome = run_case(tested, call, {}, {});
    if (outcome.failure) return outcome.failure->cause;
  }
  return "";
}

TEST(BatchCases, FindAHaloThatLacksACorner) {
  const auto spoil = [](kernel::Kernel& flawed) {
    flawed.fill_group_halo = [](Word* corner, const kernel::HaloCopy* copies, std::ptrdiff_t count,
                                Word mask) {
      kernel::portable.fill_group_halo(corner, copies, count - 1, mask);
    };
  };
  EXPECT_THAT(first_fault(spoil), testing::HasSubstr("of a batch that was stepped"));
}

TEST(BatchCases, FindAGroupThatIsWronglyTakenForSettled) {
  kernel::Kernel flawed = kernel::portable;
  flawed.compare_groups = [](const StripArea&, const Word*, Word* differences) {
    *differences = 0;
  };
  const KernelUnderTest tested =
      engine_under_test({.name = "flawed", .description = "", .kernel = &flawed});
  std::string causes;
  for (const Case& call : generate_cases(boards_in_batches, engine_capabilities(), 0, 1)) {
    if (const auto failure = run_case(tested, call, {}, {}).failure) causes += failure->cause;
  }
  EXPECT_THAT(causes, testing::HasSubstr("of a batch that was stepped"));
}

TEST(BatchCases, FindARuleMaskThatIsIgnored) {
  static int ignored = 0;
  const auto spoil = [](kernel::Kernel& flawed) {
    flawed.sweep_own_rules = [](const kernel::Program& program, const StripArea& area,
                                const kernel::StripShape* shape, std::ptrdiff_t ahead) {
      kernel::RuleMasks masks = *program.rule_masks;
      (ignored < 9 ? masks.birth[ignored] : masks.survival[ignored - 9])[0] = 0;
      kernel::Program changed = program;
      changed.rule_masks = &masks;
      kernel::portable.sweep_own_rules(changed, area, shape, ahead);
    };
  };
  for (ignored = 0; ignored < 18; ++ignored) {
    EXPECT_THAT(first_fault(spoil, "rules="), testing::HasSubstr("of a batch that was stepped"))
        << ignored;
  }
}

TEST(BatchCases, FindAFaultInPackingTheSecondWordOfARow) {
  const auto spoil = [](kernel::Kernel& flawed) {
    flawed.pack_boards = [](const Word* const* boards, const StripArea& area) {
      kernel::portable.pack_boards(boards, area);
      if (area.columns > 64) area.first[64] = ~area.first[64];
    };
  };
  EXPECT_THAT(first_fault(spoil, "rules="), testing::HasSubstr("of a batch that was stepped"));
}

TEST(BatchCases, FindBoardsThatAreSwapped) {
  const auto spoil = [](kernel::Kernel& flawed) {
    flawed.pack_boards = [](const Word* const* boards, const StripArea& tile) {
      std::vector<const Word*> swapped(boards, boards + 64);
      std::swap(swapped[62], swapped[63]);
      kernel::portable.pack_boards(swapped.data(), tile);
    };
  };
  EXPECT_THAT(first_fault(spoil), testing::HasSubstr("board 62 of a batch"));
}

TEST(BatchCases, FindAComparisonThatMissesAChange) {
  const auto spoil = [](kernel::Kernel& flawed) {
    flawed.compare_groups = [](const StripArea& tile, const Word* other, Word* differences) {
      const StripArea all_but_a_row{tile.first, tile.pitch, tile.columns, tile.rows - 1};
      kernel::portable.compare_groups(all_but_a_row, other, differences);
    };
  };
  EXPECT_THAT(first_fault(spoil), testing::HasSubstr("and should have"));
}

}  // namespace
}  // namespace lanelife::verify
