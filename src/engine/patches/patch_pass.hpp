#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <lanelife/board.hpp>

#include "engine/compiled_rule.hpp"
#include "engine/patches/patch.hpp"
#include "engine/policy.hpp"
#include "runtime/memory.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// Takes the bands that are awake through a few generations. Each patch gives one part, from its
/// first such band to its last, and parts of like height share a vector.
class PatchPass {
 public:
  PatchPass(const CompiledRule& rule, runtime::MemoryBudget& budget)
      : rule_(rule), columns_(budget) {}

  /// Starts a plan for one or more worlds, which have so many patches in all.
  void begin_plan(std::size_t patches);
  /// Adds what the `wakes` of one world's patches ask for, which must exist, and returns it.
  std::span<Patch* const> wake(std::span<Patch* const> changed);
  /// Only this and begin_plan() can throw.
  void end_plan();

  /// Those that are planned.
  [[nodiscard]] std::span<Patch* const> patches() const { return {woken_.data(), count_}; }
  /// The rows that they take, with their halos and the spare lanes of the last vector.
  [[nodiscard]] std::uint64_t rows() const { return words_; }

  /// Steps for up to kernel::patch_halo generations from one of this parity, and sets `wakes`.
  void run(int parity, int generations, runtime::ThreadPool& pool, int threads);

  void release_spare_memory() { columns_.release(); }

 private:
  /// A vector's parts, and where their column starts.
  struct Column {
    kernel::PatchParts parts;
    std::uint64_t offset;
  };

  void sort_into_columns();
  void take_memory();

  const CompiledRule& rule_;
  std::vector<Patch*> woken_;  ///< This and `parts_` have room to spare.
  std::size_t count_ = 0;
  std::vector<kernel::PatchPart> parts_;
  std::vector<Column> plan_;
  runtime::Scratch columns_;
  kernel::Word* gathered_ = nullptr;
  std::uint64_t words_ = 0;
};

/// Estimates how a board would do in patches, by stepping a few dozen samples for two generations.
/// It stops early if the first are all awake.
Activity sample_activity(const CompiledRule& rule, ConstBoardView board);

}  // namespace lanelife::engine
