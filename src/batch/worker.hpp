#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "batch/group.hpp"
#include "batch/stack.hpp"
#include "engine/context.hpp"

namespace lanelife::batch {

/// What one thread has for its share of a batch. A worker is kept for as long as this is the same.
struct WorkerPlan {
  Size size;
  int groups = 0;  ///< None if boards go one by one, one to step them, and two to compare as well.
  std::size_t boards_in_share = 1;
  std::uint64_t spare_words = 0;  ///< For other generations of those boards.
  std::uint64_t own_bytes = 0;    ///< All of the above.
  std::uint64_t max_memory = 0;   ///< For those and for stepping a board by itself.
  int threads = 1;                ///< For a board that goes by itself.

  friend bool operator==(const WorkerPlan&, const WorkerPlan&) = default;
};

/// Advances boards of one size, in groups or where they lie, whichever the policy says is faster.
class Worker {
 public:
  Worker(const engine::Context& parent, const WorkerPlan& chosen);

  /// Bits past the width go along with the cells. Here and in advance_to(), the boards have one
  /// rule, or all have Life-like ones.
  void advance(std::span<const Move> boards, std::uint64_t generations);

  /// The same for up to a group of boards that lie one after another from `first`, and stay there.
  void advance_in_place(Word* first, std::size_t count, const Rule& rule,
                        std::uint64_t generations);

  /// Steps each board until it equals its goal, for `generations` at most. `arrivals` gets the
  /// generations that each took, or 0. Only a board that does not arrive is sure to be moved.
  /// It takes one group of boards, and needs the plan to have two.
  void advance_to(std::span<const Move> boards, std::span<const Move> goals,
                  std::uint64_t generations, std::span<std::uint64_t> arrivals);

  [[nodiscard]] std::size_t words_in_board() const;
  [[nodiscard]] std::size_t boards_in_group() const;
  [[nodiscard]] BoardView view(Word* board) const;
  [[nodiscard]] Word* spare_words() const { return spare_.data(); }
  /// For work on a board by itself. It lasts until the worker is given another rule.
  [[nodiscard]] engine::Context& context(const Rule& rule);

  const WorkerPlan plan;
  /// Called often while there is work. It throws to end the work.
  std::function<void()> poll;

 private:
  [[nodiscard]] bool prefers_group(std::size_t boards, bool has_one_rule,
                                   std::uint64_t generations) const;
  void pack(std::span<const Move> boards, bool has_one_rule);
  void advance_group(std::uint64_t generations);
  void advance_without_groups(Word* first, std::size_t count, const Rule& rule,
                              std::uint64_t generations);
  void step_group(std::uint64_t generation);

  const engine::Settings settings_;
  /// For the latest rule. Its budget is what the plan leaves after the groups and spare words.
  std::unique_ptr<engine::Context> context_;
  const engine::CompiledRule* group_rule_ = nullptr;  ///< Null if each board has its own.
  std::optional<StackStepper> stack_;
  // The plan's groups are made when they are first used, which short calls never do.
  std::optional<Group> moving_;
  std::optional<Group> compared_;
  runtime::AlignedWords spare_;
};

}  // namespace lanelife::batch
