#pragma once

#include <cstdint>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// The bytes of memory that this machine, container or process may use, less an eighth for
/// headroom (from 16 MiB to 2 GiB). Every `max_memory` of 0 means this.
std::uint64_t default_memory_limit();

}  // namespace lanelife
LANELIFE_END_EXPORTS
