// Many boards of one size, stepped or settled together.
//
// The boards lie one after another, each in the layout of board.hpp with the least stride: row y
// of board i starts at word (i * height + y) * words_per_row(width).
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/cycle.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/rule.hpp>
#include <lanelife/soup.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// Boards in someone else's memory. Like a span, it is cheap to copy. Bits past the width are
/// ignored and preserved.
class BatchView {
 public:
  /// Throws as a BoardView does. With a count of 0, `words` may be null.
  BatchView(std::uint64_t* words, Size size, std::size_t count);

  [[nodiscard]] Size size() const { return size_; }  ///< Of each board.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::uint64_t* data() const { return words_; }

  /// Both throw for a board past the last.
  [[nodiscard]] BoardView operator[](std::size_t index) const;
  [[nodiscard]] BatchView slice(std::size_t first, std::size_t count) const;

 private:
  std::uint64_t* words_;
  Size size_;
  std::size_t count_;
};

/// Boards that own their memory. A Batch converts to a view.
class Batch {
 public:
  /// All dead. Throws, before it allocates, if the size is empty or the boards need more than
  /// `max_memory`.
  Batch(Size size, std::size_t count, std::uint64_t max_memory = 0);

  [[nodiscard]] Size size() const { return size_; }  ///< Of each board.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::uint64_t* data() { return words_.data(); }
  [[nodiscard]] const std::uint64_t* data() const { return words_.data(); }

  /// These throw for a board past the last.
  [[nodiscard]] BoardView operator[](std::size_t index) { return view()[index]; }
  [[nodiscard]] ConstBoardView operator[](std::size_t index) const;
  [[nodiscard]] BatchView slice(std::size_t first, std::size_t count) {
    return view().slice(first, count);
  }

  [[nodiscard]] BatchView view() { return {data(), size_, count_}; }
  operator BatchView() & { return view(); }

 private:
  Size size_;
  std::size_t count_;
  Board words_;  ///< A 64-wide Board, used as aligned storage.
};

/// Board i becomes the soup with index `options.index + i`.
void fill_soups(BatchView boards, const SoupOptions& options = {});

struct BatchOptions {
  /// Called on the caller's thread about every tenth of a second, and once at the end, with the
  /// number of boards that are done. It must not touch the boards. Return false to give up, which
  /// leaves each board at some generation of its own.
  std::function<bool(std::size_t boards_done)> on_progress{};
};

/// Steps or settles batches in place, across the bits of its vectors and across threads. Each board
/// ends as it would alone. It keeps its threads and working memory between calls, but no cells.
/// One thread at a time may call it.
class BatchEngine {
 public:
  /// Throws if the kernel is unknown or cannot run here.
  explicit BatchEngine(const EngineOptions& options = {});

  BatchEngine(BatchEngine&& other) noexcept;
  BatchEngine& operator=(BatchEngine&& other) noexcept;
  ~BatchEngine();

  /// Returns false if `on_progress` gave up.
  bool step(BatchView boards, std::uint64_t generations = 1, const BatchOptions& options = {});

  /// Returns a result for each board, or none at all if `on_progress` gave up. A board has a cycle
  /// if and only if transient + period <= max_steps. It is then left at generation `transient`,
  /// and otherwise at `max_steps`.
  std::vector<std::optional<Cycle>> settle(BatchView boards,
                                           std::uint64_t max_steps = default_max_steps,
                                           const BatchOptions& options = {});

  /// The same two, with board i under `rules[i]` in place of the engine's rule. A single rule is
  /// for every board, and any other count throws. Different Life-like rules are stepped together.
  /// Other rules are as quick only where many neighbouring boards have the same one.
  bool step(BatchView boards, std::span<const Rule> rules, std::uint64_t generations = 1,
            const BatchOptions& options = {});
  std::vector<std::optional<Cycle>> settle(BatchView boards, std::span<const Rule> rules,
                                           std::uint64_t max_steps = default_max_steps,
                                           const BatchOptions& options = {});

  [[nodiscard]] std::string_view kernel() const;
  /// The most threads that a call will use.
  [[nodiscard]] int threads() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
