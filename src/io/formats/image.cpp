#include "io/formats/image.hpp"

#include "board/storage.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {

Board allocate_image(Input& input, Location header, Size size, std::uint64_t least_bytes,
                     std::uint64_t max_memory) {
  input.at(header, [&] {
    runtime::require_memory(board_bytes(size), max_memory, "a " + to_string(size) + " image");
  });
  if (input.look_ahead(least_bytes).size() < least_bytes) fail_cut_off(input, header, size);
  return input.at(header, [&] { return Board(size, max_memory); });
}

void fail_cut_off(const Input& input, Location where, Size size) {
  input.fail(where, "the file is cut off: it ends before the " + to_string(size) + " image does");
}

}  // namespace lanelife::io
