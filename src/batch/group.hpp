// The group layout steps many small boards at once, by giving each board one bit of every vector
// and each cell a vector (kernels/layouts/batch_group.hpp draws it). The strip sweep then steps it
// unchanged, so every rule keeps its circuit. The halo is a list of vector copies made from
// Edges::cell_at(), so every kind of edge costs the same.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <lanelife/board.hpp>

#include "engine/stepper.hpp"
#include "kernels/kernel.hpp"
#include "runtime/memory.hpp"

namespace lanelife::batch {

using kernel::Word;

/// A board's cells before some generations, and where they go after. The two may be the same.
struct Move {
  const Word* from;
  Word* to;
};

/// As many boards as a vector has bits.
///
/// The sweep stores each cell one row up and one column left. So the cells drift towards the start
/// of the memory, and every few dozen generations they are copied back.
class Group {
 public:
  static constexpr std::size_t most_boards = std::size_t{64} * kernel::most_lanes;

  /// A bit for each board.
  struct Marks {
    std::array<Word, kernel::most_lanes> lanes{};
  };

  static std::size_t capacity(const kernel::Kernel& kernel) { return 64 * kernel.lanes; }
  static std::uint64_t bytes(const kernel::Kernel& kernel, Size size);

  /// The rule must outlive the group.
  Group(const engine::CompiledRule& rule, const Bounds& board);

  /// Both take from one board to capacity(). After unpack() the group holds nothing.
  void pack(std::span<const Move> boards);
  void unpack(std::span<const Move> boards);

  void step();
  /// Takes the cells of a group of the same size.
  void copy_from(const Group& other);

  [[nodiscard]] Marks differences(const Group& other) const;
  /// The board whose mark is this bit of this lane.
  [[nodiscard]] std::size_t board_at(std::size_t lane, int bit) const {
    return bit * kernel_.lanes + lane;
  }

 private:
  using Sources = std::array<const Word*, most_boards>;

  [[nodiscard]] Sources sources(std::span<const Move> boards) const;
  [[nodiscard]] kernel::StripArea area() const;

  const engine::CompiledRule& rule_;
  const kernel::Kernel& kernel_;
  Size size_;
  bool has_dead_edges_;
  std::ptrdiff_t pitch_;
  std::vector<kernel::HaloCopy> halo_;
  runtime::AlignedWords memory_;
  Word* undrifted_;  ///< Where cell (0, 0) is after packing.
  Word* corner_;     ///< Where it is now.
};

}  // namespace lanelife::batch
