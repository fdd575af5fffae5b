// Runs a case on one of the engine's kernels: on a single board, in a batch or in a world.
#include <algorithm>
#include <memory>

#include <lanelife/soup.hpp>

#include "analysis/cycle_search.hpp"
#include "engine/internals.hpp"
#include "engine/world.hpp"
#include "verify/cases/random_rules.hpp"
#include "verify/run/board_operations.hpp"
#include "verify/run/kernel_under_test.hpp"
#include "verify/run/runner.hpp"
#include "verify/run/worlds.hpp"

namespace lanelife::verify {
namespace {

/// The largest case that a reference is checked on, in cell updates.
constexpr std::uint64_t max_reference_updates = 8192;

/// A reference steps boards one by one, so a large batch would only be slow.
constexpr std::size_t most_boards_for_a_reference = 3;

/// `scalar` checks every kernel but itself.
reference::Step oracle_for(const engine::KernelEntry& entry) {
  return entry.reference == reference::step_scalar ? reference::step_table : reference::step_scalar;
}

/// One of the few boards of which a batch holds copies, and what must become of it.
struct Sample {
  Rule rule;
  Board start;
  Board stepped;
  Board settled;
  std::optional<Cycle> cycle;
};

/// Finds the cycle in the plainest way, by keeping every generation.
Sample make_sample(const Case& call, reference::Step oracle) {
  const Board& start = call.input;
  std::vector<Board> history{start};
  std::optional<Cycle> cycle;
  while (history.size() <= call.generations) {
    history.push_back(step_with_oracle(history.back(), 1, call, oracle));
    const auto is_last = [&](const Board& one) { return !first_difference(one, history.back()); };
    const std::uint64_t first = std::ranges::find_if(history, is_last) - history.begin();
    if (!cycle && first + 1 < history.size()) cycle = Cycle{first, history.size() - 1 - first};
  }
  return {call.rule, start, history.back(), cycle ? history[cycle->transient] : history.back(),
          cycle};
}

/// The case's board, and then some soups.
std::vector<Sample> make_samples(const Case& call, const Setup& setup, reference::Step oracle) {
  std::vector samples{make_sample(call, oracle)};
  const auto add = [&](double density, const Rule& rule) {
    const SoupOptions options{.density = density, .index = samples.size() - 1};
    samples.push_back(make_sample(
        {soup(call.input.size(), options), rule, call.edges, call.generations}, oracle));
  };
  if (setup.rules == 0) {
    for (int i = 0; i < 3; ++i) add(0.4, call.rule);
    return samples;
  }
  // Thin and thick soups have every count of neighbours, and a rule's opposite has the other
  // result.
  std::mt19937_64 random(setup.rules);
  for (const double density : {0.15, 0.5, 0.85}) {
    const Rule rule = draw_life_like_rule(random);
    add(density, rule);
    add(density, setup.rules % 2 == 0 ? Rule(~rule.table()) : draw_table_rule(random));
  }
  return samples;
}

std::string describe_cycle(const std::optional<Cycle>& cycle) {
  if (!cycle) return "no cycle";
  return "transient " + std::to_string(cycle->transient) + " and period " +
         std::to_string(cycle->period);
}

/// Copies of the samples in random order, the first sample first. They are stacked into one tall
/// GuardedBoard, so that the batch too lies between guard pages, with noise past its width.
class GuardedBatch {
 public:
  GuardedBatch(system::GuardedPool& pool, std::span<const Sample> samples, std::size_t count,
               const Setup& setup)
      : samples_(samples),
        size_(samples.front().start.size()),
        count_(count),
        memory_(pool, {size_.width, size_.height * count},
                {.at_start = setup.at_start, .gap = setup.gap}) {
    std::minstd_rand random(static_cast<std::uint32_t>(count));
    Board starts(memory_.view().size());
    for (std::size_t i = 0; i < count; ++i) {
      order_.push_back(i == 0 ? 0 : random() % samples.size());
      rules_.push_back(samples[order_[i]].rule);
      const Board& start = samples[order_[i]].start;
      std::copy_n(start.data(), start.stride() * size_.height, starts.row(size_.height * i));
    }
    memory_.assign(starts, Tails::noise);
  }

  [[nodiscard]] BatchView view() const { return {memory_.view().data(), size_, count_}; }
  [[nodiscard]] std::span<const Rule> rules() const { return rules_; }
  [[nodiscard]] const Sample& sample(std::size_t board) const { return samples_[order_[board]]; }

  [[nodiscard]] std::optional<Fault> inspect(Board Sample::*wanted, const std::string& verb) const {
    std::optional<std::string> cause = memory_.stray_write();
    if (!cause) cause = memory_.wrong_tail(Tails::noise);
    if (cause) return Fault{*cause + " of a batch that was " + verb};
    for (std::size_t i = 0; i < count_; ++i) {
      Board actual{ConstBoardView(view()[i])};
      const std::optional<Point> cell = first_difference(actual, sample(i).*wanted);
      if (!cell) continue;
      Fault fault{"cell " + to_string(*cell) + " is wrong in board " + std::to_string(i) +
                  " of a batch that was " + verb};
      if (order_[i] == 0 && wanted == &Sample::stepped) fault.actual = std::move(actual);
      return fault;
    }
    return std::nullopt;
  }

 private:
  std::span<const Sample> samples_;
  Size size_;
  std::size_t count_;
  GuardedBoard memory_;
  std::vector<std::size_t> order_;
  std::vector<Rule> rules_;
};

/// Mixes copies of the case's board with other boards. Steps them all, and then settles them all
/// with the case's generations as the limit.
std::optional<Fault> run_batch(const engine::KernelEntry& entry, system::GuardedPool& pool,
                               const Case& call, const Board& expected) {
  const Setup setup = Setup::parse(call.setup);
  std::vector<Sample> samples = make_samples(call, setup, oracle_for(entry));
  samples.front().stepped = expected;
  const std::size_t count = std::min<std::size_t>(
      setup.batch, entry.kernel != nullptr ? SIZE_MAX : most_boards_for_a_reference);
  batch::Scheduler scheduler(
      {.rule = call.rule, .edges = call.edges, .threads = static_cast<int>(setup.threads)}, entry,
      *all_policies()[setup.tuning]);
  {
    const GuardedBatch batch(pool, samples, count, setup);
    // Only under a single rule are boards stepped several at once where they lie.
    scheduler.step(batch.view(), batch.rules().first(setup.rules == 0 ? 1 : count),
                   call.generations);
    if (auto fault = batch.inspect(&Sample::stepped, "stepped")) return fault;
  }
  const GuardedBatch batch(pool, samples, count, setup);
  const auto cycles =
      analysis::settle_batch(scheduler, batch.view(), batch.rules(), call.generations);
  for (std::size_t i = 0; i < count; ++i) {
    if (cycles[i] == batch.sample(i).cycle) continue;
    return Fault{"board " + std::to_string(i) + " of a batch has " + describe_cycle(cycles[i]) +
                 ", and should have " + describe_cycle(batch.sample(i).cycle)};
  }
  return batch.inspect(&Sample::settled, "settled");
}

/// As a Universe is stepped: what one call learns about the cells is kept for the next.
void step_in_calls(engine::Context& context, BoardView board, std::uint64_t generations,
                   std::uint64_t length) {
  engine::World world(context, board, generations);
  while (world.age() < generations) world.advance(std::min(length, generations - world.age()));
  world.write_back();
}

std::optional<Fault> run_engine(const engine::KernelEntry& entry,
                                const std::shared_ptr<system::GuardedPool>& pool, const Case& call,
                                const Board& expected) {
  const Setup setup = Setup::parse(call.setup);
  if (setup.operations != 0) return check_operations(entry.operations(), *pool, call.input, setup);
  if (setup.batch != 0 && !setup.is_world()) return run_batch(entry, *pool, call, expected);
  engine::Context context(
      {.rule = call.rule, .edges = call.edges, .threads = static_cast<int>(setup.threads)}, entry,
      *all_policies()[setup.tuning]);
  if (setup.is_world()) return check_world(context, call, expected);
  if (setup.reused != 0) {  // Leaves stale cells in the working memory, which starts as zeros.
    Board other = soup(call.input.size());
    engine::step(context, other, call.generations);
    if (setup.gap != 0) {  // And a plan for another size.
      other = soup({70, 70});
      engine::step(context, other, 1);
    }
  }
  const GuardedBoard board(*pool, call.input.size(), setup);
  board.assign(call.input, Tails::noise);
  if (setup.call_length == 0) {
    engine::step(context, board.view(), call.generations);
  } else {
    step_in_calls(context, board.view(), call.generations, setup.call_length);
  }
  return board.inspect(Tails::noise, expected);
}

}  // namespace

KernelUnderTest engine_under_test(const engine::KernelEntry& entry) {
  KernelUnderTest tested{
      std::string(entry.name),
      std::bind_front(run_engine, entry, std::make_shared<system::GuardedPool>())};
  if (entry.reference != nullptr) tested.max_updates = max_reference_updates;
  tested.oracle = oracle_for(entry);
  return tested;
}

}  // namespace lanelife::verify
