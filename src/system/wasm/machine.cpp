#include "system/machine.hpp"

#include <emscripten/heap.h>
#include <emscripten/threading.h>

namespace lanelife::system {

std::uint64_t usable_memory() { return emscripten_get_heap_max(); }

std::int64_t process_id() { return 0; }

int usable_cores() {
  return emscripten_has_threading_support() != 0 ? emscripten_num_logical_cores() : 1;
}

std::int64_t l2_cache_bytes() { return common_l2_cache_bytes; }

}  // namespace lanelife::system
