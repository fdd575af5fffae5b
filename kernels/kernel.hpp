// What the engine sees of a kernel: raw pointers and plain structs, with no inline code that the
// linker could take from a file built for a wider instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lanelife::kernel {

using Word = std::uint64_t;

inline constexpr int most_lanes = 8;
inline constexpr std::int64_t words_per_cache_line = 8;

/// A word for each lane.
using LaneWords = Word[most_lanes];  // NOLINT(modernize-avoid-c-arrays)

/// How the ends of a board's rows lie in a vector, which layouts/row_ends.hpp draws.
struct RowShape {
  /// Where a lane finds the cell beyond one end of its word.
  struct Carry {
    LaneWords lanes;  ///< The lane that has it, in a short row.
    LaneWords shifts;
    LaneWords masks;  ///< Its bit once it is shifted.
  };

  alignas(64) Carry west;
  Carry east;
  LaneWords cells;  ///< The bits that are on the board.
  std::ptrdiff_t words;
  bool has_tail;        ///< Whether the last word has bits past the width.
  bool is_torus_of_64;  ///< Whether each area is a whole torus of 64x64.
};

/// Whole rows in the public layout, which are stepped in place. Strides and pitches are in words.
struct RowArea {
  Word* first;
  std::ptrdiff_t stride;
  std::ptrdiff_t rows;
};

/// An area whose rows are at least a vector long.
struct LongRows {
  /// The sweep down columns sets aside this many vectors for each row of a block, and for up to
  /// three rows around it.
  static constexpr std::ptrdiff_t vectors_for_each_row = 3;
  /// The sweep of row pairs sets aside this many for each vector of a row: a circuit's three, for
  /// both rows of the pair.
  static constexpr std::ptrdiff_t vectors_for_each_vector = 6;

  RowArea area;
  Word* above;  ///< These two are copies, which are overwritten.
  Word* below;
  std::ptrdiff_t block_rows;  ///< For the sweep down columns. Even.
  Word* set_aside;            ///< Aligned to a vector.
};

/// One or more areas whose rows are shorter than a vector.
struct ShortRows {
  RowArea area;
  const Word* above;  ///< These two may be rows of the area.
  const Word* below;
  std::ptrdiff_t generations = 1;
  std::ptrdiff_t areas = 1;
  std::ptrdiff_t pitch = 0;        ///< From one area to the next.
  std::ptrdiff_t outer_pitch = 0;  ///< The same for the rows above and below.
};

/// A column of vectors in which every word is a row of its own, with dead cells beyond its ends.
struct WordColumn {
  const Word* input;    ///< The vectors before and after it are read too.
  Word* output;         ///< Apart from the input.
  std::ptrdiff_t rows;  ///< Even.
};

/// A rectangle of whole vectors in the strip layout, which layouts/strip_sweep.hpp draws.
struct StripArea {
  Word* first;
  std::ptrdiff_t pitch;  ///< In words.
  std::ptrdiff_t columns;
  std::ptrdiff_t rows;
};

/// How a row is cut into strips.
struct StripShape {
  std::ptrdiff_t cells;
  bool is_ring;            ///< Whether its ends are joined, and not dead.
  std::ptrdiff_t columns;  ///< Cells in a strip.
  std::ptrdiff_t strips;   ///< At most 64. The last may run on past the end.
};

/// A row in the public layout for each lane. If the StripShape is 128 cells wider than `width`, the
/// row is followed by the 64 cells beyond its right end, and then the 64 beyond its left.
struct StripSources {
  std::ptrdiff_t width;
  const Word* rows[most_lanes];  ///< Null for a dead row. NOLINT(modernize-avoid-c-arrays)
  LaneWords beyond_right;
  LaneWords beyond_left;
};

// patch_column.hpp draws patches.
inline constexpr int patch_halo = 4;
inline constexpr int patch_width = 64 - 2 * patch_halo;
inline constexpr int patch_rows = 64;
/// Rows wake and sleep in bands of this many, which is a cache line.
inline constexpr int band_rows = 2 * patch_halo;
inline constexpr int patch_bands = patch_rows / band_rows;
inline constexpr int patch_column_rows = patch_rows + 2 * patch_halo;

/// A patch and the eight around it, in reading order.
struct Place {
  enum : int {
    north_west,
    north,
    north_east,
    west,
    self,
    east,
    south_west,
    south,
    south_east,
    count
  };
};

/// What a kernel reads and writes of a patch.
struct PatchCells {
  /// The latest even generation and the latest odd one, a word for each row.
  Word generations[2][patch_rows];  // NOLINT(modernize-avoid-c-arrays)
  /// Never null: where there is no patch, one that is always empty stands in.
  PatchCells* neighbours[Place::count];  // NOLINT(modernize-avoid-c-arrays)
};

/// The rows of a patch that a pass steps, from the start of a band.
struct PatchPart {
  PatchCells* patch;
  std::ptrdiff_t first_row;
};

/// A part for each lane, all of one height.
struct PatchParts {
  const PatchPart* lanes;
  std::ptrdiff_t rows;
};

/// A set of bands in and around a patch has this many bits for each of the patches to the west, the
/// patch itself and those to the east:
///
///   bit  0   1 ... 8   9     10   11 ... 18   19    20   21 ... 28   29
///        NW  west      SW    N    its own     S     NE   east        SE
inline constexpr int bands_in_reach = patch_bands + 2;

/// A vector of a group's halo, and the cell that is seen there, in words from cell (0, 0).
struct HaloCopy {
  std::int32_t to;
  std::int32_t from;
};

/// A Life-like rule for each bit of a vector: for each count of neighbours, the bits whose rule has
/// a birth, or lets a cell survive.
struct RuleMasks {
  Word birth[9][most_lanes];     // NOLINT(modernize-avoid-c-arrays)
  Word survival[9][most_lanes];  // NOLINT(modernize-avoid-c-arrays)
};

/// A rule as data, for circuits/programmed.hpp. The other circuits ignore it.
struct Program {
  /// Words from one function to the next in a Polynomial's table: two of the widest vectors.
  static constexpr int function_pitch = 2 * most_lanes;

  std::uint8_t coefficients[128];  ///< Where each is in the table. NOLINT(*-avoid-c-arrays)
  unsigned nonzero_eights;         ///< Bit i is set unless coefficients 8i to 8i + 7 are all zero.

  // For LookupRule. Bit j of byte i is the result for middle rows i and outer row j.
  std::uint8_t upper_results[64];  // NOLINT(modernize-avoid-c-arrays)
  std::uint8_t lower_results[64];  // NOLINT(modernize-avoid-c-arrays)

  const RuleMasks* rule_masks;  ///< For RuleForEachBit.
};

/// The sweeps of one circuit.
struct Sweeps {
  void (*long_rows)(const Program& program, const RowShape& shape, const LongRows& rows);
  void (*short_rows)(const Program& program, const RowShape& shape, const ShortRows& rows);
  void (*words)(const Program& program, const WordColumn& column);
  /// Also reads two columns to the right of the area and two rows below. The rows must be even.
  /// Given a `shape`, the area is whole rows from their left halo on, and it fills both halos
  /// itself. As it goes, it prefetches from `ahead` words further on, which may be any address.
  void (*strips)(const Program& program, const StripArea& area, const StripShape* shape,
                 std::ptrdiff_t ahead);
};

/// A board in the public layout. Bits past its width may hold anything.
struct Cells {
  const Word* first;
  std::ptrdiff_t stride;  ///< In words.
  std::ptrdiff_t width;
  std::ptrdiff_t height;
};

/// A board with a byte for each cell.
struct ByteCells {
  const std::uint8_t* first;
  std::ptrdiff_t stride;
  std::ptrdiff_t width;
  std::ptrdiff_t height;
};

/// The first and last columns and rows that have live cells. With none, `bottom` is less than
/// `top`.
struct LiveBox {
  std::ptrdiff_t left;
  std::ptrdiff_t top;
  std::ptrdiff_t right;
  std::ptrdiff_t bottom;
};

/// The values of PasteMode, and one that ignores the pattern.
enum class Combination { copy, bit_and, bit_or, bit_xor, and_not, invert };

/// The most rows whose live cells in eight columns a byte can count.
inline constexpr std::int64_t most_counted_rows = 255 / 8;

/// What is done to whole boards besides stepping them, from operations/. A second board has the
/// size of the first. None changes a bit past a width, or touches anything between rows.
struct BoardOperations {
  using Combine = void (*)(const Cells& pattern, Word* board, std::ptrdiff_t stride);

  std::uint64_t (*population)(const Cells& cells);
  LiveBox (*bounding_box)(const Cells& cells);
  bool (*are_equal)(const Cells& cells, const Word* other, std::ptrdiff_t other_stride);
  /// For each Combination. The two boards are the same one, or apart.
  Combine combine[6];  // NOLINT(modernize-avoid-c-arrays)
  void (*pack_bytes)(const ByteCells& bytes, Word* board, std::ptrdiff_t stride);
  void (*unpack_bytes)(const Cells& board, std::uint8_t* bytes, std::ptrdiff_t byte_stride);
  /// Byte i of `words` words becomes the count of live cells in the eight columns from left + 8i.
  /// Columns off the board are dead. It has at most most_counted_rows rows.
  void (*count_eights)(const Cells& board, std::ptrdiff_t left, std::ptrdiff_t words, Word* counts);
};

struct Kernel {
  std::ptrdiff_t lanes;  ///< Words in a vector.
  bool uses_row_pairs;   ///< Which sweep its long rows get, and so what they set aside.
  /// Does at least this many logic operations and nothing else, and returns how many.
  std::uint64_t (*probe_logic)(std::uint64_t at_least);
  Sweeps life;
  /// Life again, for CPUs on which a run of three-input gates holds up stores.
  Sweeps life_mixed_gates;
  Sweeps high_life;
  Sweeps day_and_night;
  Sweeps seeds;
  Sweeps life_like;
  Sweeps any_rule;
  /// Any rule again, at a speed that is the same for all. Null where bytes cannot be looked up.
  Sweeps lookup_rule;

  // strip_packing.hpp and strip_halo.hpp describe these.
  void (*pack_strips)(const StripSources& sources, const StripShape& shape, Word* row, Word* spare);
  void (*unpack_strips)(Word* row, std::ptrdiff_t columns, Word* const* targets,
                        std::ptrdiff_t width, Word* spare);
  void (*extend_strips)(const StripArea& cells, const StripShape& shape, std::ptrdiff_t depth);
  void (*extend_lanes)(const Word* row, const Word* below, std::ptrdiff_t columns, Word* halo);
  void (*clear_strip)(const StripArea& column, int strip);

  // batch_group.hpp describes these.
  void (*pack_boards)(const Word* const* boards, const StripArea& area);
  void (*unpack_boards)(const StripArea& area, const Word* const* sources, Word* const* targets);
  void (*fill_group_halo)(Word* corner, const HaloCopy* copies, std::ptrdiff_t count, Word mask);
  void (*compare_groups)(const StripArea& area, const Word* other, Word* differences);
  /// As Sweeps::strips, under the program's `rule_masks`.
  decltype(Sweeps::strips) sweep_own_rules;

  // patch_column.hpp describes these.
  void (*gather_patches)(PatchParts parts, int parity, Word* column);
  void (*gather_without_halos)(PatchParts parts, int parity, Word* column);
  void (*scatter_patches)(const Word* column, PatchParts parts, int parity);
  void (*find_wakes)(const Word* before, const Word* after, std::ptrdiff_t rows, Word* wakes);

  BoardOperations operations;
};

/// Every build has this one. list.hpp gives the others.
extern const Kernel portable;

}  // namespace lanelife::kernel
