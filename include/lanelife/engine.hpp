#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/rule.hpp>

namespace lanelife {

struct EngineOptions {
  Rule rule{};
  Edges edges{};
  std::string kernel{};  ///< A name from kernels(), or empty for default_kernel().
  /// The most threads to use, the caller's among them. 0 is one for each core that the process may
  /// use. Small boards use fewer.
  int threads = 1;
  /// The most bytes of working memory, not counting the board. 0 is default_memory_limit().
  std::uint64_t max_memory = 0;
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

  /// If it throws, the board is unchanged.
  void step(BoardView board, std::uint64_t generations = 1);

  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Edges& edges() const;
  [[nodiscard]] std::string_view kernel() const;
  /// The most threads that a call will use.
  [[nodiscard]] int threads() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanelife
