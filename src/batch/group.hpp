// The group layout steps many small boards at once, by giving each board one bit of every vector
// and each cell a vector (kernels/layouts/batch_group.hpp draws it). The strip sweep then steps it
// unchanged, so every rule keeps its circuit. The halo is a list of vector copies made from
// Edges::cell_at(), so every kind of edge costs the same. Boards may also have different Life-like
// rules, which are then masks with a bit for each board.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <lanelife/board.hpp>

#include "engine/stepper.hpp"
#include "kernels/kernel.hpp"
#include "rule/counts.hpp"
#include "runtime/memory.hpp"

namespace lanelife::batch {

using kernel::Word;

/// A board's cells before some generations, and where they go after. The two may be the same.
struct Move {
  const Word* from;
  Word* to;
  const Rule* rule;
};

/// For anything that has a `rule`, as a Move does.
bool have_one_rule(const auto& boards) {
  const Rule* const first = boards.front().rule;
  return std::ranges::all_of(
      boards, [=](const auto& board) { return board.rule == first || *board.rule == *first; });
}

/// Reorders the boards, and calls visit(some) for each set of them that can share a group: those
/// whose rules are Life-like, and those of each other rule.
template <class HasRule>
void for_each_compatible_set(std::span<HasRule> boards, const auto& visit) {
  if (have_one_rule(boards)) return visit(boards);
  const auto take = [&](const auto& belongs) {
    // Not the range algorithm, whose subrange Clang 14 cannot compile.
    const auto count = std::partition(boards.begin(), boards.end(), belongs) - boards.begin();
    if (count != 0) visit(boards.first(count));
    boards = boards.subspan(count);
  };
  take([](const HasRule& board) { return counts_of(*board.rule).has_value(); });
  while (!boards.empty()) {
    take([first = boards.front().rule](const HasRule& board) { return *board.rule == *first; });
  }
}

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

  Group(const kernel::Kernel& kernel, const Bounds& board);

  /// Both take from one board to capacity(). After unpack() the group holds nothing.
  void pack(std::span<const Move> boards);
  void unpack(std::span<const Move> boards);

  /// Gives each of the packed boards its own rule, which must be Life-like.
  void pack_rules(std::span<const Move> boards);

  /// With no `common` rule, it uses those of pack_rules().
  void step(const engine::CompiledRule* common);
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

  const kernel::Kernel& kernel_;
  Size size_;
  bool has_dead_edges_;
  std::ptrdiff_t pitch_;
  std::vector<kernel::HaloCopy> halo_;
  runtime::AlignedWords memory_;
  Word* undrifted_;  ///< Where cell (0, 0) is after packing.
  Word* corner_;     ///< Where it is now.
  kernel::RuleMasks rules_{};
};

}  // namespace lanelife::batch
