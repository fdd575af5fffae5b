// What the engine sees of a kernel: raw pointers and plain structs, with no inline code that the
// linker could take from a file built for a wider instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lanelife::kernel {

using Word = std::uint64_t;

/// A tile in the public layout. Pitches are in words, and any word may start a row.
struct RowTile {
  /// The tile's first word. The halo around it, a row above and below and a word to each side, is
  /// read too.
  const Word* input;
  std::ptrdiff_t input_pitch;
  Word* output;  ///< Apart from the input.
  std::ptrdiff_t output_pitch;
  std::ptrdiff_t vectors;  ///< In a row.
  std::ptrdiff_t rows;
};

struct Kernel {
  std::ptrdiff_t lanes;  ///< Words in a vector.
  /// Does at least this many logic operations and nothing else, and returns how many.
  std::uint64_t (*probe_logic)(std::uint64_t at_least);
  void (*step_rows)(const RowTile& tile);
};

// A build defines those of its own architecture.
extern const Kernel portable;
extern const Kernel sse2;
extern const Kernel avx2;
extern const Kernel avx512;
extern const Kernel neon;

}  // namespace lanelife::kernel
