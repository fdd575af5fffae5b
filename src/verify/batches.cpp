#include "verify/batches.hpp"

#include <algorithm>

#include "batch/scheduler.hpp"
#include "verify/guarded_board.hpp"
#include "verify/trial.hpp"
#include "verify/worlds.hpp"

namespace lanelife::verify {
namespace {

/// A reference has no groups to fill.
constexpr std::size_t most_boards_for_a_reference = 3;

/// A start, and what must become of it.
struct Kind {
  Board start;
  Board stepped;
  Board settled;
  std::optional<Cycle> cycle;
};

/// By keeping every generation.
Kind work_out(const Board& start, const Case& call, reference::Step judge) {
  std::vector<Board> history{start};
  std::optional<Cycle> cycle;
  while (history.size() <= call.generations) {
    history.push_back(advanced(history.back(), 1, call, judge));
    const std::uint64_t first = std::ranges::find(history, history.back()) - history.begin();
    if (!cycle && first + 1 < history.size()) cycle = Cycle{first, history.size() - 1 - first};
  }
  return {start, history.back(), cycle ? history[cycle->transient] : history.back(), cycle};
}

std::string describe(const std::optional<Cycle>& cycle) {
  if (!cycle) return "no cycle";
  return "transient " + std::to_string(cycle->transient) + " and period " +
         std::to_string(cycle->period);
}

/// One tall board, so that it lies between guards with noise past its width.
class GuardedBatch {
 public:
  GuardedBatch(system::GuardedPool& pool, std::span<const Kind> kinds, std::size_t count,
               const Setup& setup)
      : kinds_(kinds),
        size_(kinds.front().start.size()),
        count_(count),
        memory_(pool, {size_.width, size_.height * count},
                {.at_start = setup.at_start, .gap = setup.gap}) {
    std::minstd_rand random(count);
    Board starts(memory_.view().size());
    for (std::size_t i = 0; i < count; ++i) {
      order_.push_back(i == 0 ? 0 : random() % kinds.size());
      const Board& start = kinds[order_[i]].start;
      std::copy_n(start.data(), start.stride() * size_.height, starts.row(size_.height * i));
    }
    memory_.assign(starts, Tails::noise);
  }

  [[nodiscard]] BatchView view() const { return {memory_.view().data(), size_, count_}; }
  [[nodiscard]] const Kind& kind(std::size_t board) const { return kinds_[order_[board]]; }

  [[nodiscard]] std::optional<Fault> inspect(Board Kind::*wanted, const std::string& verb) const {
    std::optional<std::string> cause = memory_.stray_write();
    if (!cause) cause = memory_.wrong_tail(Tails::noise);
    if (cause) return Fault{*cause + " of a batch that was " + verb};
    for (std::size_t i = 0; i < count_; ++i) {
      if (view()[i] == kind(i).*wanted) continue;
      Board actual{ConstBoardView(view()[i])};
      Fault fault{"cell " + to_string(first_difference(actual, kind(i).*wanted).value_or(Point{})) +
                  " is wrong in board " + std::to_string(i) + " of a batch that was " + verb};
      if (order_[i] == 0 && wanted == &Kind::stepped) fault.actual = std::move(actual);
      return fault;
    }
    return std::nullopt;
  }

 private:
  std::span<const Kind> kinds_;
  Size size_;
  std::size_t count_;
  GuardedBoard memory_;
  std::vector<std::size_t> order_;
};

}  // namespace

std::vector<Recipe> boards_in_batches(Chooser& choose) {
  if (!choose.scope().engine) return {};
  std::vector<Recipe> recipes;
  const auto add = [&](Size size, const World& world, std::int64_t generations) {
    Call call = choose.call(generations, choose.between(0, 1));  // The second uses every thread.
    call.setup.padding = call.setup.reused = 0;
    call.setup.threads = std::min<std::int64_t>(call.setup.threads, 2);
    // A full group of the widest vectors for each thread, and some of another.
    call.setup.batch = call.setup.threads * choose.between(512, 600);
    if (world.edges == Edges::sphere()) size.width = size.height;
    recipes.push_back({size, world, choose.soup(0.4), {call}});
  };
  const auto small = [&] { return Size{choose.between(1, 10), choose.between(1, 10)}; };

  for (const World& world : choose.scope().worlds) {
    for (const Size size : {Size{1, 1}, {2, 3}, {5, 5}, {8, 8}, {9, 17}}) add(size, world, 70);
    for (const int width : {31, 63, 64, 65, 129}) add({width, choose.between(1, 9)}, world, 5);
  }
  for (const Rule& rule : draw_rules(choose.random())) {
    add(small(), {rule, choose.world().edges}, choose.between(1, 40));
  }
  for (const Edges& edges : draw_twisted_edges(choose.random())) {
    add(small(), {Rule(), edges}, 40);
    add(small(), {draw_table_rule(choose.random()), edges}, 3);
  }
  return recipes;
}

std::optional<Fault> run_batch(const engine::KernelEntry& entry, system::GuardedPool& pool,
                               const Case& call, const Board& expected) {
  const Setup setup = Setup::parse(call.setup);
  const reference::Step judge =
      entry.reference == reference::step_scalar ? reference::step_table : reference::step_scalar;
  std::vector kinds{work_out(call.input, call, judge)};
  kinds.front().stepped = expected;
  for (std::uint64_t index = 0; index < 3; ++index) {
    kinds.push_back(
        work_out(soup(call.input.size(), {.density = 0.4, .index = index}), call, judge));
  }
  const std::size_t count = std::min<std::size_t>(
      setup.batch, entry.kernel != nullptr ? SIZE_MAX : most_boards_for_a_reference);
  analysis::BatchCrew crew(
      {.rule = call.rule, .edges = call.edges, .threads = static_cast<int>(setup.threads)}, entry,
      engine::all_tunings()[setup.tuning]);
  {
    const GuardedBatch batch(pool, kinds, count, setup);
    crew.step(batch.view(), call.generations);
    if (auto fault = batch.inspect(&Kind::stepped, "stepped")) return fault;
  }
  const GuardedBatch batch(pool, kinds, count, setup);
  const auto cycles = crew.settle(batch.view(), call.generations);
  for (std::size_t i = 0; i < count; ++i) {
    if (cycles[i] == batch.kind(i).cycle) continue;
    return Fault{"board " + std::to_string(i) + " of a batch has " + describe(cycles[i]) +
                 ", and should have " + describe(batch.kind(i).cycle)};
  }
  return batch.inspect(&Kind::settled, "settled");
}

}  // namespace lanelife::verify
