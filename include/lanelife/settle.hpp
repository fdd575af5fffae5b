// Running until a state repeats. Generations are counted from the cells that are given.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/cycle.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/universe.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

struct SettleOptions {
  /// A cycle is reported if and only if its transient + period is at most this.
  std::uint64_t max_steps = default_max_steps;
  /// Called on the caller's thread about every tenth of a second, with the generation that the
  /// search is at, which can go back and can pass `max_steps`. Return false to stop: the result is
  /// then empty, and the cells are left at that generation. Until then it must not use them, nor
  /// what steps them.
  std::function<bool(std::uint64_t generation)> on_progress{};
};

/// Finds the exact cycle, and leaves the board at generation `transient`. At the limit the result
/// is empty and the board is at generation `max_steps`. If this throws, the board is unchanged.
std::optional<Cycle> settle(Engine& engine, BoardView board, const SettleOptions& options = {});

/// The same. A state repeats only in the same place, so an escaping glider means no cycle.
std::optional<Cycle> settle(Universe& universe, const SettleOptions& options = {});

/// How a search ended. With no cycle it was either stopped, or reached the limit.
struct Settled {
  std::optional<Cycle> cycle{};
  bool stopped = false;  ///< By `on_progress`.
};

/// The same two, for a caller that must tell a stop from the limit.
Settled settle_or_stop(Engine& engine, BoardView board, const SettleOptions& options);
Settled settle_or_stop(Universe& universe, const SettleOptions& options);

}  // namespace lanelife
LANELIFE_END_EXPORTS
