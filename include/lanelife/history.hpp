// Going through a run one generation after another. Generations are counted from the cells that
// are given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <vector>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/cycle.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/universe.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// Tells a caller who steps a world, by any strides, whether it has repeated yet. It runs ahead on
/// a copy, about twice as far as it is asked, so it needs to see no generation. A call steps the
/// copy some tens of generations for each that the caller has gone on. It borrows the threads and
/// memory of the engine or universe, which must outlive it.
class RepeatDetector {
 public:
  RepeatDetector(Engine& engine, ConstBoardView start);
  /// Starts from the universe's present cells. After an edit, make another.
  explicit RepeatDetector(Universe& universe);

  RepeatDetector(RepeatDetector&& other) noexcept;
  RepeatDetector& operator=(RepeatDetector&& other) noexcept;
  ~RepeatDetector();

  /// The exact cycle, if and only if its transient + period is at most `generation`.
  [[nodiscard]] std::optional<Cycle> cycle_by(std::uint64_t generation);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct HistoryOptions {
  std::uint64_t every = 1;  ///< Visit generations 0, every, 2 * every and so on.
  /// How many to visit. Without it, those before transient + period, which are all different.
  std::optional<std::uint64_t> count{};
  /// Without a count, the last generation to visit if the cycle has not closed by then.
  std::uint64_t max_steps = default_max_steps;
};

struct Generation {
  std::uint64_t number;
  Board board;
};

/// The generations of a board, as a range for one pass. Each is made when it is reached, in the
/// memory of the one before. The engine must outlive it.
class History {
 public:
  class Iterator {
   public:
    using value_type = Generation;
    using difference_type = std::ptrdiff_t;

    const Generation& operator*() const { return history_->current_; }
    const Generation* operator->() const { return &history_->current_; }
    Iterator& operator++() {
      history_->advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return history_->ended_; }

   private:
    friend History;
    explicit Iterator(History& history) : history_(&history) {}
    History* history_;
  };

  /// Copies the board. Throws if `every` is 0, or the engine's edges do not fit the board.
  History(Engine& engine, ConstBoardView start, const HistoryOptions& options = {});

  [[nodiscard]] Iterator begin() { return Iterator(*this); }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

  /// The boards from the current one to the end. Throws once they outgrow the engine's memory
  /// limit.
  [[nodiscard]] std::vector<Board> collect();

  /// The cycle, once the range has ended because of it.
  [[nodiscard]] std::optional<Cycle> cycle() const { return cycle_; }

 private:
  void advance();

  Engine* engine_;
  HistoryOptions options_;
  Generation current_;
  std::optional<RepeatDetector> repeats_;
  std::optional<Cycle> cycle_;
  bool ended_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
