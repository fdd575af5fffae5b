#pragma once

#include <cstdint>

namespace lanelife {

/// The bytes of memory that this machine or container has. Every `max_memory` of 0 means this.
std::uint64_t default_memory_limit();

}  // namespace lanelife
