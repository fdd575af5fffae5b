// Greedy shrinking: try a simpler case, keep it if it still fails, and go round until none does.
// Each try is isolated by itself, so crashes and hangs shrink as wrong cells do.
#include "verify/run/shrink.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "board/bits.hpp"

namespace lanelife::verify {
namespace {

// The effort is counted, not timed, so that a seed gives the same report on every machine.
// Only a very slow plugin runs out of its budget of time first.
constexpr int max_shrink_tries = 1500;
constexpr std::uint64_t max_shrink_updates = 400'000'000;
// A try that hangs costs real time, so there are few of them and their timeout is shorter.
constexpr int max_shrink_hangs = 16;
constexpr int hang_timeout_divisor = 40;

Board without_rows(const Board& board, std::int64_t first, std::int64_t count) {
  Board rest({board.width(), board.height() - count});
  for (std::int64_t y = 0; y < rest.height(); ++y) {
    std::copy_n(board.row(y < first ? y : y + count), board.stride(), rest.row(y));
  }
  return rest;
}

Board without_columns(const Board& board, std::int64_t first, std::int64_t count) {
  Board rest({board.width() - count, board.height()});
  for (std::int64_t y = 0; y < rest.height(); ++y) {
    bits::copy(board.row(y), 0, rest.row(y), 0, first);
    bits::copy(board.row(y), first + count, rest.row(y), first, rest.width() - first);
  }
  return rest;
}

Board without_rows_and_columns(const Board& board, std::int64_t first, std::int64_t count) {
  return without_columns(without_rows(board, first, count), first, count);
}

/// The board less `count` of its live cells, from the `first` in reading order.
Board without_cells(Board board, std::uint64_t first, std::uint64_t count) {
  std::uint64_t seen = 0;
  for (std::uint64_t& word : std::span(board.data(), board.stride() * board.height())) {
    for (std::uint64_t rest = word; rest != 0; rest &= rest - 1, ++seen) {
      if (first <= seen && seen < first + count) word ^= rest & -rest;
    }
  }
  return board;
}

class Shrinker {
 public:
  Shrinker(const KernelUnderTest& tested, const Outcome& failed, const RunOptions& options)
      : tested_(tested),
        options_(options),
        hanging_(failed.timed_out),
        returns_(failed.failure->actual.has_value()),
        best_(failed.failure->example) {}

  Case smallest() && {
    for (int before = -1; before != kept_;) {
      before = kept_;
      plainer_setup();
      plainer_dynamics();
      fewer_generations();
      if (best_.edges == Edges::sphere()) {
        shorter(&Size::width, without_rows_and_columns);
      } else {
        shorter(&Size::height, without_rows);
        shorter(&Size::width, without_columns);
      }
      // Removing cells takes the most tries, so it waits until the board can get no smaller.
      if (before == kept_) fewer_cells();
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool out_of_budget() const {
    return tries_ >= max_shrink_tries || updates_ >= max_shrink_updates ||
           hangs_ >= max_shrink_hangs || seconds_ > options_.budget;
  }

  /// Keeps the edited case, and returns true, if it fails too.
  bool attempt(auto edit) {
    if (out_of_budget()) return false;
    Case candidate = best_;
    edit(candidate);
    if (!tested_.supports(candidate)) return false;
    ++tries_;
    seconds_ += tested_.seconds(candidate);
    updates_ += cell_updates(candidate.input.size(), candidate.generations);
    const auto timeout = hanging_ ? options_.timeout / hang_timeout_divisor : options_.timeout;
    const Outcome outcome = run_case(tested_, candidate, options_.isolation, timeout);
    if (outcome.timed_out) hangs_ += hanging_ ? 1 : max_shrink_hangs;
    if (!outcome.failure || outcome.timed_out != hanging_) return false;
    if (returns_ && !outcome.failure->actual) return false;  // Wrong cells say more than a crash.
    returns_ = outcome.failure->actual.has_value();
    best_ = std::move(candidate);
    ++kept_;
    return true;
  }

  void plainer_setup() {
    const auto attempt_setup = [&](const std::string& text) {
      return text == best_.setup || attempt([&](Case& call) { call.setup = text; });
    };
    if (attempt_setup("")) return;
    for (const SetupField& field : setup_fields) {
      Setup setup = Setup::parse(best_.setup);
      setup.*field.value = Setup{}.*field.value;
      attempt_setup(to_string(setup));
    }
  }

  void plainer_dynamics() {
    if (best_.rule != Rule()) attempt([](Case& call) { call.rule = Rule(); });
    if (best_.edges != Edges::torus()) attempt([](Case& call) { call.edges = Edges::torus(); });
  }

  /// Stops sooner, or starts later.
  void fewer_generations() {
    for (std::uint64_t cut = std::bit_floor(best_.generations); cut > 0; cut /= 2) {
      if (cut >= best_.generations) continue;
      if (attempt([&](Case& call) { call.generations -= cut; })) continue;
      attempt([&](Case& call) {
        call.input = step_with_oracle(call.input, cut, call, tested_.oracle_for(call));
        call.generations -= cut;
      });
    }
  }

  /// Cuts are powers of two, so the long ones leave cells at the same bit of a word.
  void shorter(std::int64_t Size::*side,
               Board (*without)(const Board&, std::int64_t, std::int64_t)) {
    const auto length = [&] { return best_.input.size().*side; };
    for (auto cut = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(length())); cut > 0;) {
      const std::int64_t rest = length() - cut;
      const auto cut_at = [&](std::int64_t first) {
        return attempt([&](Case& call) { call.input = without(call.input, first, cut); });
      };
      if (rest <= 0 || !(cut_at(rest) || cut_at(0) || cut_at(rest / 2))) cut /= 2;
    }
  }

  void fewer_cells() {
    for (std::uint64_t cut = population(best_.input); cut > 0; cut /= 2) {
      for (std::uint64_t first = 0; !out_of_budget() && first < population(best_.input);) {
        const auto clear = [&](Case& call) { call.input = without_cells(call.input, first, cut); };
        if (!attempt(clear)) first += cut;
      }
    }
  }

  const KernelUnderTest& tested_;
  const RunOptions& options_;
  bool hanging_;  ///< The failure is a hang, and a simpler case must hang too.
  bool returns_;  ///< The kernel returns from `best_`, and must from a simpler case too.
  Case best_;
  int kept_ = 0;
  int tries_ = 0;
  int hangs_ = 0;
  std::uint64_t updates_ = 0;
  double seconds_ = 0;
};

}  // namespace

Failure shrink(const KernelUnderTest& tested, const Outcome& failed, const RunOptions& options) {
  const auto fails_alone = [&] {
    return run_case(tested, failed.failure->example, options.isolation, options.timeout).failure;
  };
  // Tried twice, since a race may not show every time.
  if (!failed.timed_out && !fails_alone() && !fails_alone()) return *failed.failure;

  // Report only a case that fails once more, when run as a replay would run it.
  for (const Case& call : {Shrinker(tested, failed, options).smallest(), failed.failure->example}) {
    Outcome again = run_case(tested, call, options.isolation, options.timeout);
    if (again.failure) return std::move(*again.failure);
  }
  return *failed.failure;
}

}  // namespace lanelife::verify
