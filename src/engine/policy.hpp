// Every choice among the ways of stepping. None of them changes a result.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>

#include "runtime/memory.hpp"

namespace lanelife::engine {

/// The thresholds that depend on the machine, or that the checker lowers so that small boards take
/// the paths meant for large ones.
struct Tuning {
  std::string_view name;
  /// Whether to use Kernel::life_mixed_gates.
  bool mixed_gates;
  /// Another thread is woken only for at least this many cell updates.
  std::int64_t updates_per_thread;

  /// A call that updates fewer words than this is brief.
  std::uint64_t brief_words;

  /// Of a block in the row layout's sweep down columns. Even.
  std::int64_t block_rows;
  /// The bytes that a block may take in the strip layout, to share the L2 cache with the next.
  std::int64_t l2_budget;

  /// If given, calls this long go in strips, whatever they cost.
  std::optional<std::uint64_t> strip_generations;
  /// The most generations that a block advances before the next block has its turn.
  std::int64_t pass_generations;
  /// A lane needs this many rows for each generation of a pass, which works on its halo too.
  std::int64_t rows_per_generation;
  /// A board is converted whole if each thread's share is at most this, and otherwise in slabs.
  std::int64_t slab_bytes;
  /// The most generations that a slab advances before it goes back to the board.
  std::int64_t slab_generations;

  /// The generations between two tests of whether a batch's group has settled. Even.
  std::int64_t group_idle_generations;
};

/// Estimated shares of a board's patches.
struct Activity {
  double occupied;
  double awake;
};

/// How much stepping a world has had, and has to come.
struct Outlook {
  std::uint64_t age;          ///< The generations so far.
  std::uint64_t call_length;  ///< Of the present call. Patches are slower in short ones.
  std::uint64_t future;       ///< The generations left in the whole job, or a guess.
};

/// How fast a circuit runs on a kernel, to within a few times.
struct Throughput {
  std::int64_t lanes;
  bool is_table_rule;  ///< The circuits for rules that are not Life-like are far slower.
};

/// Chooses by estimated cost. It holds no state, so engines and threads share one. The checker
/// overrides the choices between a board and patches.
class LayoutPolicy {
 public:
  struct Review {
    bool use_patches;
    std::uint64_t generations_to_next;
  };

  explicit LayoutPolicy(const Tuning& thresholds) : tuning(thresholds) {}
  virtual ~LayoutPolicy() = default;

  /// How many of `most` threads are worth waking to update `size` cells `generations` times.
  [[nodiscard]] int threads_for(Size size, std::uint64_t generations, int most) const;

  /// Whether a call is too short to gain from skipping, or to need a chance to stop.
  [[nodiscard]] bool is_brief(Size board, std::uint64_t generations) const {
    constexpr std::uint64_t overhead_in_words = 64;
    const std::uint64_t words = words_per_row(board.width) * board.height + overhead_in_words;
    return runtime::saturating_product(words, generations) < tuning.brief_words;
  }

  // ---- Rows or strips, on a board ----

  /// The length of call from which strips are faster than rows, conversions and all. `in_strips` is
  /// the size with the halo that twisted edges need.
  [[nodiscard]] std::uint64_t least_strip_generations(const Bounds& board, Size in_strips,
                                                      Throughput throughput) const;
  /// The most generations in a slice, which is the work between two chances to stop.
  [[nodiscard]] static std::uint64_t row_slice(Size board, Throughput throughput);
  [[nodiscard]] static std::uint64_t strip_slice(Size board, Throughput throughput);
  /// The same for patches, as a count of their rows that are stepped through a pass.
  static constexpr std::uint64_t patch_slice = 1 << 19;

  // ---- A board or patches ----

  /// For a world with an endless side, whose live cells lie in a box of `size`.
  [[nodiscard]] static bool starts_in_patches(Size size, std::uint64_t population);
  /// Whether a finite world's board takes so much memory that it should cost nothing while the
  /// world is nearly empty.
  [[nodiscard]] static bool is_vast(Size board);
  /// For such a world: whether it has so few live cells.
  [[nodiscard]] static bool is_nearly_empty(Size board, std::uint64_t population);
  /// For a world that is on a board. `sample` is called only if the answer needs it.
  [[nodiscard]] virtual Review review_board(const Outlook& outlook, Size board,
                                            const std::function<Activity()>& sample) const;
  /// How long a world stays in patches before prefers_board() is first asked.
  [[nodiscard]] virtual std::uint64_t least_generations_in_patches() const;
  /// For a world that is in patches, of which a pass steps `stepped` rows.
  [[nodiscard]] virtual bool prefers_board(const Outlook& outlook, std::uint64_t stepped,
                                           double board_cells) const;
  /// How long to keep a layout after a move did not pay or did not fit, given the last such wait.
  [[nodiscard]] virtual std::uint64_t next_wait(std::uint64_t last_wait, std::uint64_t age) const;

  /// How many rows are stepped before the next search for escaping gliders, given how many patches
  /// the last one looked at.
  [[nodiscard]] virtual std::uint64_t work_between_glider_searches(std::uint64_t looked_at) const;

  /// For a board that cannot be in patches: whether to test if it has settled, given the
  /// generations `left` in the call and the `wait` until the next test.
  [[nodiscard]] static bool tests_whole_board(Size board, std::uint64_t left, std::uint64_t wait);

  // ---- A group or one board at a time, in a batch ----

  /// Whether a group that takes `bytes` stays in the L2 cache.
  [[nodiscard]] bool allows_group(std::uint64_t bytes) const;
  [[nodiscard]] static bool prefers_group(const Bounds& board, std::int64_t lanes,
                                          std::size_t boards, bool have_one_rule,
                                          std::uint64_t generations);

  const Tuning tuning;
};

/// What an Engine uses.
const LayoutPolicy& machine_policy();

/// Whether a row's ends meet that row or nothing, and likewise a column's.
inline bool are_plain(const Edges& edges) {
  return edges == Edges::torus() || edges == Edges::dead();
}

}  // namespace lanelife::engine
