// Cases whose world has an endless side, or is edited between calls.
//
// A result must be a board of the case's size, so the world is folded onto one: a cell of the board
// is alive if an odd number of the cells that lie a whole number of boards from it are. A wrong
// cell then shows wherever it is, however the case has been shrunk.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/verify.hpp>

#include "engine/context.hpp"
#include "reference/reference.hpp"
#include "verify/run/guarded_board.hpp"

namespace lanelife::verify {

/// What `start` becomes in the case's world, by the oracle.
Board world_result(const Board& start, std::uint64_t generations, const Case& call,
                   reference::Step oracle);

/// Runs the case in an engine::World. After each call, its ways of being read must agree too.
std::optional<Fault> check_world(engine::Context& context, const Case& call, const Board& expected);

}  // namespace lanelife::verify
