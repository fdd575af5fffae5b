#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/cell_set.hpp>
#include <lanelife/cycle.hpp>
#include <lanelife/settle.hpp>

#include "analysis/walker.hpp"

namespace lanelife::analysis {

struct Settled {
  std::optional<Cycle> cycle;
  Snapshot end;  ///< At the transient, at the limit, or where the search was stopped.
};

/// Only the bits of `hash_mask` are used of a hash, which changes no result. Tests clear some.
Settled search_for_cycle(Start start, const SettleOptions& options,
                         std::uint64_t hash_mask = UINT64_MAX);

/// settle(), for callers that set up their own workshop.
std::optional<Cycle> settle_board(engine::Workshop& workshop, BoardView board,
                                  const SettleOptions& options);

}  // namespace lanelife::analysis
