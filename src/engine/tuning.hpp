// The thresholds by which the engine chooses among its paths. None of them changes a result.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lanelife::engine {

struct Tuning {
  std::string_view name;
  /// The rows that are worked on together take about this much, to stay in the first cache.
  std::int64_t band_bytes;
  /// Another thread is woken only for at least this many cell updates.
  std::int64_t updates_per_thread;
};

/// What an Engine uses.
Tuning machine_tuning();

/// machine_tuning(), then others that send small boards down the paths meant for large ones.
std::span<const Tuning> all_tunings();

/// The generation counts at which a call takes another path or needs another pass.
std::vector<std::int64_t> generation_thresholds(const Tuning& tuning);

}  // namespace lanelife::engine
