// Case::setup, parsed: how the board lies in memory and how the engine is set. None of it may
// change a kernel's result. Saved cases hold the text, so its words are fixed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "verify/cases/policies.hpp"

namespace lanelife::verify {

/// The defaults are the plainest call, and the text leaves them out.
struct Setup {
  std::int64_t tuning = 0;  ///< An index into all_policies(). The text has its tuning's name.
  std::int64_t threads = 1;
  std::int64_t reused = 0;    ///< 1 if the engine has stepped another board first.
  std::int64_t padding = 0;   ///< Words between rows.
  std::int64_t at_start = 0;  ///< 1 if the board lies by the guard before it, not the one after.
  std::int64_t gap = 0;       ///< Words between the board and that guard.
  /// Unless 0, one engine::World takes the generations in calls of this many.
  std::int64_t call_length = 0;
  std::int64_t batch = 0;  ///< Unless 0, the board is one of a batch of so many.
  /// Unless 0, the seed of the rules of the batch's other boards. If it is even, all are Life-like.
  std::int64_t rules = 0;
  /// 1 if the kernel's operations on whole boards are checked, in place of its stepping.
  std::int64_t operations = 0;
  /// For those: words between the rows of a second board, and bytes between rows of bytes.
  std::int64_t other_padding = 0;

  /// 1 if the world has no end to its width, 2 to its height, or 3 to either. The board is its
  /// middle, and what lies beyond is folded back onto the result.
  std::int64_t endless = 0;
  std::int64_t edits = 0;  ///< Unless 0, the seed of edits that are made between the calls.

  /// Whether the case needs more than a board that is stepped.
  [[nodiscard]] bool is_world() const { return endless != 0 || edits != 0; }

  /// Throws for text that to_string() could not have written.
  static Setup parse(std::string_view text);
};

std::string to_string(const Setup& setup);

struct SetupField {
  std::string_view name;
  std::int64_t Setup::*value;
  std::int64_t most;
};

/// Parsing, printing and shrinking walk this list.
inline constexpr SetupField setup_fields[] = {
    {"tuning", &Setup::tuning, 0},
    {"threads", &Setup::threads, 4096},
    {"reused", &Setup::reused, 1},
    {"padding", &Setup::padding, 4096},
    {"at-start", &Setup::at_start, 1},
    {"gap", &Setup::gap, 4096},
    {"call-length", &Setup::call_length, 4096},
    {"batch", &Setup::batch, 4096},
    {"rules", &Setup::rules, 4096},
    {"operations", &Setup::operations, 1},
    {"other-padding", &Setup::other_padding, 4096},
    {"endless", &Setup::endless, 3},
    {"edits", &Setup::edits, 4096},
};

}  // namespace lanelife::verify
