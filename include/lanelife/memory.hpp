#pragma once

#include <cstdint>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// The bytes of memory that this machine or container has. Every `max_memory` of 0 means this.
std::uint64_t default_memory_limit();

}  // namespace lanelife
LANELIFE_END_EXPORTS
