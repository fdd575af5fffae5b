#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/parallel_for.hpp>
#include <lanelife/rule.hpp>

namespace lanelife::engine {
struct Internals;
}

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// For `threads`: one for each core that the process may use.
inline constexpr int all_cores = 0;

struct EngineOptions {
  Rule rule{};
  Edges edges{};
  std::string kernel{};  ///< A name from kernels(), or empty for default_kernel().
  /// The most threads to use, the caller's among them, or all_cores. Small boards use fewer.
  int threads = 1;
  /// The most bytes of working memory, not counting the board. 0 is what the board leaves of
  /// default_memory_limit().
  std::uint64_t max_memory = 0;
  /// Whether to skip regions that are empty, still or of period 2, where that is faster. The cells
  /// are the same either way: turn it off to time the kernels alone.
  bool skip_idle = true;
  /// Your own pool, in place of the engine's threads. Set `threads` to its size.
  ParallelFor parallel_for{};
};

struct StepOptions {
  /// Called on the caller's thread as a long call goes on, and once at the end, with the
  /// generations done so far. That is about every tenth of a second, but on a huge board only every
  /// 64 to 512 generations. The cells are then exactly at that generation. Return false to stop
  /// there. It must not step or edit what is being stepped. A call for no generations makes no
  /// report.
  std::function<bool(std::uint64_t generations_done)> on_progress{};
};

/// Steps boards in place. It keeps its threads and working memory between calls, but no cells.
/// One thread at a time may call an engine; separate engines share nothing.
class Engine {
 public:
  /// Throws if the kernel is unknown or cannot run here.
  explicit Engine(const EngineOptions& options = {});

  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// Returns the generations done, which are fewer only if `on_progress` stopped it. If it throws,
  /// the board is as it was at the start or at the last report of progress. A reference kernel to
  /// which the system refuses memory may leave it whole at a later generation.
  std::uint64_t step(BoardView board, std::uint64_t generations = 1,
                     const StepOptions& options = {});

  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Edges& edges() const;
  [[nodiscard]] std::string_view kernel() const;
  /// The most threads that a call will use.
  [[nodiscard]] int threads() const;

 private:
  friend engine::Internals;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
