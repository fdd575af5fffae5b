// Telling one object from several that lie close together, as Catagolue does.
//
// An island is a set of live cells, over all phases, that touch in space or from one generation to
// the next. Islands can affect each other only at a contact: a cell that stays dead and is next to
// more than one. Some islands evolve alone as they do in the whole unless a contact, seeing only
// them, would come alive:
//
//   # # . # #     A bi-block is two objects.      # . . #     A table on a table is one. Each half
//   # # . # #     Each block gives a contact      # # # #     alone gives a contact three
//                 two neighbours.                 . . . .     neighbours.
//                                                 # # # #
//                                                 # . . #
#pragma once

#include <vector>

#include "analysis/objects/orbit.hpp"

namespace lanelife::objects {

/// The first phases of parts that evolve alone as they do together. They may split further. There
/// is one part if this is one object.
std::vector<Cells> separate(PlaneEngine& engine, const Orbit& orbit);

}  // namespace lanelife::objects
