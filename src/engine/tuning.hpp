// The thresholds by which the engine chooses among its paths. None of them changes a result.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lanelife::engine {

struct Tuning {
  std::string_view name;
  /// Whether to use Kernel::life_mixed_gates.
  bool mixed_gates;
  /// Another thread is woken only for at least this many cell updates.
  std::int64_t updates_per_thread;

  /// What a band may take in the row layout, to stay in the first cache.
  std::int64_t near_bytes;
  /// What a band or block may take in the strip layout, to share the second cache with the next.
  std::int64_t far_bytes;

  /// Calls this long pay for converting to the strip layout.
  std::int64_t strip_generations;
  /// The most generations that a band advances before the next band has its turn.
  std::int64_t pass_generations;
  /// A lane needs this many rows for each generation of a pass, which works on its halo too.
  std::int64_t rows_per_generation;
  /// A board is converted whole if each thread's share is at most this, and otherwise in slabs.
  std::int64_t slab_bytes;
  /// The most generations that a slab advances before it goes back to the board.
  std::int64_t slab_generations;

  bool may_skip = false;
  /// Unless 0, patches get turns of this many generations whether they pay or not.
  std::uint64_t forced_sparse_turn = 0;
};

/// What an Engine uses.
Tuning machine_tuning();

/// machine_tuning(), then others that send small boards down the paths meant for large ones.
std::span<const Tuning> all_tunings();

/// The generation counts at which a call takes another path or needs another pass.
std::vector<std::int64_t> generation_thresholds(const Tuning& tuning);

}  // namespace lanelife::engine
