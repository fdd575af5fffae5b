#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <lanelife/cycle.hpp>

#include "batch/group.hpp"
#include "engine/workshop.hpp"

namespace lanelife::analysis {

/// What one thread has for its share of a batch. A worker is kept for as long as this is the same.
struct WorkerPlan {
  Size size;
  int groups = 0;  ///< None if boards go one by one, one to step them, and two to settle them.
  std::size_t boards_in_share = 1;
  std::uint64_t spare_words = 0;  ///< For other generations of those boards.
  std::uint64_t own_bytes = 0;    ///< All of the above.
  std::uint64_t max_memory = 0;   ///< For those and the engine.
  int threads = 1;                ///< For a board that goes by itself.

  friend bool operator==(const WorkerPlan&, const WorkerPlan&) = default;
};

/// Moves boards of one size on, in groups or one by one, whichever is faster.
class BatchWorker {
 public:
  BatchWorker(const engine::Workshop& settings, const WorkerPlan& chosen);

  /// Bits past the width go along with the cells.
  void advance(std::span<const Move> boards, std::uint64_t generations);

  /// Steps each board until it equals its goal, for `generations` at most. `arrivals` gets the
  /// generations that each took, or 0. Only a board that does not arrive is sure to be moved.
  /// It takes one group of boards, and needs the plan to have two.
  void advance_to(std::span<const Move> boards, std::span<const Move> goals,
                  std::uint64_t generations, std::span<std::uint64_t> arrivals);

  std::optional<Cycle> settle_alone(Word* board, std::uint64_t max_steps);

  [[nodiscard]] std::size_t words_in_board() const;
  [[nodiscard]] std::size_t boards_in_group() const;
  [[nodiscard]] Word* spare_words() { return spare_.data(); }

  const WorkerPlan plan;
  /// Called often while there is work. It throws to end the work.
  std::function<void()> pulse;

 private:
  [[nodiscard]] BoardView view(Word* board) const;
  [[nodiscard]] bool group_pays(std::size_t boards, std::uint64_t generations) const;
  void advance_alone(Move board, std::uint64_t generations);
  void step_group(std::uint64_t generation);

  engine::Workshop workshop_;
  std::optional<Group> moving_;
  std::optional<Group> goals_;
  Board spare_;
};

}  // namespace lanelife::analysis
