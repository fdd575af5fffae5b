// Greedy shrinking: try a simpler case, keep it if it still fails, and go round until none does.
// Each try is isolated by itself, so crashes and hangs shrink as wrong cells do.
#include "verify/shrink.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "board/bits.hpp"

namespace lanelife::verify {
namespace {

// The effort is counted, not timed, so that a seed gives the same report on every machine.
constexpr int max_tries = 1500;
constexpr std::uint64_t max_updates = 400'000'000;
// A try that hangs costs real time, so there are few of them and they wait less.
constexpr int max_hangs = 16;
constexpr int impatience = 40;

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
  Shrinker(const Subject& subject, const Trial& failed, const Harness& options)
      : subject_(subject),
        options_(options),
        hanging_(failed.timed_out),
        returns_(failed.failure->actual.has_value()),
        best_(failed.failure->example) {}

  Case smallest() && {
    for (int before = -1; before != kept_;) {
      before = kept_;
      plainer_setup();
      plainer_world();
      fewer_generations();
      if (best_.edges == Edges::sphere()) {
        shorter(&Size::width, without_rows_and_columns);
      } else {
        shorter(&Size::height, without_rows);
        shorter(&Size::width, without_columns);
      }
      // Cells take the most tries, and the fewer there are the better.
      if (before == kept_) fewer_cells();
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool spent() const {
    return tries_ >= max_tries || updates_ >= max_updates || hangs_ >= max_hangs;
  }

  /// Keeps the edited case, and returns true, if it fails too.
  bool attempt(auto edit) {
    if (spent()) return false;
    Case candidate = best_;
    edit(candidate);
    if (!subject_.supports(candidate)) return false;
    ++tries_;
    updates_ += cell_updates(candidate.input.size(), candidate.generations);
    const auto patience = hanging_ ? options_.timeout / impatience : options_.timeout;
    const Trial trial = run_trial(subject_, candidate, options_.isolation, patience);
    if (trial.timed_out) hangs_ += hanging_ ? 1 : max_hangs;
    if (!trial.failure || trial.timed_out != hanging_) return false;
    if (returns_ && !trial.failure->actual) return false;  // A crash would say less.
    returns_ = trial.failure->actual.has_value();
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

  void plainer_world() {
    if (best_.rule != Rule()) attempt([](Case& call) { call.rule = Rule(); });
    if (best_.edges != Edges::torus()) attempt([](Case& call) { call.edges = Edges::torus(); });
  }

  /// Stops sooner, or starts later.
  void fewer_generations() {
    for (std::uint64_t cut = std::bit_floor(best_.generations); cut > 0; cut /= 2) {
      if (cut >= best_.generations) continue;
      if (attempt([&](Case& call) { call.generations -= cut; })) continue;
      attempt([&](Case& call) {
        call.input = advanced(call.input, cut, call, subject_.judge);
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
      for (std::uint64_t first = 0; !spent() && first < population(best_.input);) {
        const auto clear = [&](Case& call) { call.input = without_cells(call.input, first, cut); };
        if (!attempt(clear)) first += cut;
      }
    }
  }

  const Subject& subject_;
  const Harness& options_;
  bool hanging_;
  bool returns_;
  Case best_;
  int kept_ = 0;
  int tries_ = 0;
  int hangs_ = 0;
  std::uint64_t updates_ = 0;
};

}  // namespace

Failure shrink(const Subject& subject, const Trial& failed, const Harness& options) {
  const auto fails_alone = [&] {
    return run_trial(subject, failed.failure->example, options.isolation, options.timeout).failure;
  };
  // A race gets a second chance.
  if (!failed.timed_out && !fails_alone() && !fails_alone()) return *failed.failure;

  // What is reported has just been run as a replay would run it.
  for (const Case& call :
       {Shrinker(subject, failed, options).smallest(), failed.failure->example}) {
    Trial again = run_trial(subject, call, options.isolation, options.timeout);
    if (again.failure) return std::move(*again.failure);
  }
  return *failed.failure;
}

}  // namespace lanelife::verify
