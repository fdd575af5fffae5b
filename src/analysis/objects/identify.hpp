// What the programs need beside <lanelife/identify.hpp>.
#pragma once

#include <string>

#include <lanelife/identify.hpp>

namespace lanelife::objects {

/// The kernel that is used when this one is asked for. Only vector kernels step patches.
std::string_view kernel_for(std::string_view name);

/// The code of a universe that repeats as a whole from its present generation. It has the cells
/// even if Catagolue would find them too many. Throws for any other universe.
std::string apgcode_of(const Universe& universe);

/// Whether the pattern is shown to end with a spaceship, within the limits of `options`.
bool ends_with_spaceship(const Universe& universe, const IdentifyOptions& options);

/// Sorts as Identification::objects is sorted.
inline bool is_commoner(const ObjectCount& a, const ObjectCount& b) {
  return a.count != b.count ? a.count > b.count : a.object.apgcode < b.object.apgcode;
}

}  // namespace lanelife::objects
