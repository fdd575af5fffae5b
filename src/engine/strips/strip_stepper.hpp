// The strip layout transposes a board so that every neighbour of a cell is a whole vector away, and
// a generation needs no shifts (kernels/layouts/strip_sweep.hpp draws it). Converting there and
// back costs 5 to 25 generations, the more the narrower the board, so it serves long calls.
//
// The board is converted a slab at a time, as strip_plan.hpp describes. Each thread takes its tile
// through a pass of several generations, a block at a time so that the block stays in the L2 cache,
// and the tiles then exchange halo rows.
//
// The sweep moves the cells up and left in each generation. Upwards they go round the torus, so a
// slab is loaded from that far above where it belongs, and arrives in place. Leftwards the whole
// tile drifts through its memory, so a cell keeps its column and a dead edge needs none of its own.
#pragma once

#include <cstdint>

#include <lanelife/board.hpp>

#include "engine/compiled_rule.hpp"
#include "engine/strips/strip_plan.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// `scratch` has the plan's total_words, and `generations` is at most its most_generations().
void step_in_strips(const StripPlan& plan, const CompiledRule& rule, runtime::ThreadPool& pool,
                    kernel::Word* scratch, BoardView board, std::int64_t generations);

}  // namespace lanelife::engine
