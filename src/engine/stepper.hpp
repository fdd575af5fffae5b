#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <lanelife/board.hpp>
#include <lanelife/engine.hpp>

#include "engine/compiled_rule.hpp"
#include "engine/dispatch.hpp"
#include "engine/policy.hpp"
#include "runtime/memory.hpp"
#include "runtime/thread_pool.hpp"

namespace lanelife::engine {

/// An engine's options, checked and resolved. Copying them does not compile the rule again.
struct Settings {
  /// Throws for a negative count of threads.
  Settings(const EngineOptions& options, const KernelEntry& chosen, const LayoutPolicy& chooser);

  Rule rule;
  Edges edges;
  KernelEntry entry;
  std::optional<CompiledRule> compiled;  ///< Absent for a reference kernel.
  const LayoutPolicy& policy;
  int threads;
  bool skip_idle;
};

/// Steps every cell of a board in place, with a reference kernel or a vector kernel.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// The working memory without which a board cannot be stepped at all.
  [[nodiscard]] virtual std::uint64_t least_working_bytes(Size board) const = 0;
  /// Throws unless that memory can be had. After it, a vector kernel's advance() cannot fail.
  virtual void prepare(Size board) = 0;
  /// Frees the working memory that only adds speed.
  virtual void release_spare_memory() {}

  /// Does the first slice of `generations`, which is not 0, and returns its length. If this throws,
  /// no cell has changed.
  virtual std::uint64_t advance(const BoardView& board, std::uint64_t generations) = 0;
  /// Does all of `generations` on `count` boards that are `pitch` words apart, with no chance to
  /// stop.
  virtual void advance_each(const BoardView& first, std::size_t count, std::size_t pitch,
                            std::uint64_t generations);
};

/// For an error: "stepping a 64x64 board with kernel 'avx2'".
std::string describe_step(const Settings& settings, Size board);

/// The arguments must outlive the stepper.
std::unique_ptr<Stepper> make_stepper(const Settings& settings, runtime::MemoryBudget& budget,
                                      runtime::ThreadPool& pool);

}  // namespace lanelife::engine
