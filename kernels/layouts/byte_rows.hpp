// Between a byte for each cell and whole words, for instruction sets wider than the 16 bytes that
// src/engine/bytes.cpp can count on.
#pragma once

#include "kernels/kernel.hpp"

namespace lanelife::kernel {

template <class Isa>
void pack_bytes(const std::uint8_t* bytes, std::ptrdiff_t words, Word* row) {
  for (std::ptrdiff_t i = 0; i < words; ++i) row[i] = Isa::nonzero_of_64(bytes + 64 * i);
}

template <class Isa>
void unpack_bytes(const Word* row, std::ptrdiff_t words, std::uint8_t* bytes) {
  for (std::ptrdiff_t i = 0; i < words; ++i) Isa::store_bits_as_bytes(row[i], bytes + 64 * i);
}

}  // namespace lanelife::kernel
