#include "bench/trial.hpp"

#include <algorithm>
#include <future>

#include <fmt/core.h>

#include <lanelife/bounds.hpp>
#include <lanelife/soup.hpp>

#include "bench/rules.hpp"
#include "bench/stopwatch.hpp"
#include "runtime/memory.hpp"

namespace lanelife::bench {
namespace {

// On a smaller board the process's own pages would blur the figure.
constexpr std::int64_t least_cells_to_weigh = std::int64_t{1} << 28;

double updates_in_run(const Workload& work) {
  return static_cast<double>(work.cells() * work.generations * work.calls());
}

Workload life_beside(const Workload& work) {
  return {.section = work.section,
          .subject = work.subject,
          .size = work.size,
          .generations = work.life_generations};
}

void require_memory(const Workload& work, std::uint64_t available) {
  const std::uint64_t boards = work.subject.boards + (work.threads > 1 ? work.threads : 0);
  // A quarter more, for working memory.
  const std::uint64_t needed = boards * work.cells() / 8 * 5 / 4;
  if (needed <= available) return;
  throw Skipped(fmt::format("needs {} of memory, and {} is free", runtime::format_bytes(needed),
                            runtime::format_bytes(available)));
}

}  // namespace

const KnownAnswer& Answers::to(const Workload& work) {
  const std::int64_t generations = work.generations * work.calls();
  const RuleString world{work.rule(), Bounds{work.size, work.edges}};
  const std::string key = fmt::format("{} {}", to_string(world), generations);
  return known_.try_emplace(key, work.size, work.edges, generations, world.rule).first->second;
}

Trial::Trial(const Workload& work, Answers& answers, std::uint64_t memory)
    : work_(work), answer_(&answers.to(work)) {
  require_memory(work, memory);
  stepper_ = work.subject.make(work);
  stepper_->load([&](BoardView board) { answer_->fill_start(board); });
  stepper_->run();
  if (const std::optional<Point> cell = answer_->first_wrong_cell(stepper_->cells())) {
    throw std::runtime_error("cell " + to_string(*cell) + " differs from scalar's");
  }

  if (work.threads > 1) {
    Workload alone = work;
    alone.threads = 1;
    for (int i = 0; i < work.threads; ++i) separate_.push_back(work.subject.make(alone));
  }
  if (work.life_generations != 0) life_ = work.subject.make(life_beside(work));
  memory_.forget_peak();
  forget_runs();
}

void Trial::forget_runs() {
  runs_ = {};
  if (work_.subject.has_gate_limit && !life_) logic_.emplace(work_.subject.name);
}

void Trial::load_soup(Stepper& stepper) const {
  stepper.load([&](BoardView board) { fill_soup(board, {.index = runs_.count}); });
}

double Trial::run() {
  runs_.other_seconds += seconds_of([&] { load_soup(*stepper_); });
  const double seconds = stepper_->run();
  ++runs_.count;
  runs_.seconds += seconds;
  runs_.best_rate = std::max(runs_.best_rate, updates_in_run(work_) / seconds);

  while (logic_ && runs_.logic_seconds < runs_.seconds / 10) {
    runs_.logic_seconds += logic_->sample();
  }
  if (life_) {
    load_soup(*life_);
    const double rate = updates_in_run(life_beside(work_)) / life_->run();
    runs_.best_life_rate = std::max(runs_.best_life_rate, rate);
  }
  if (!work_.rule_name.empty()) {
    runs_.preparation_seconds += preparation_seconds(work_.rule(), work_.subject.name);
  }
  if (!separate_.empty()) {
    const double apart = run_separately();
    runs_.other_seconds += apart;
    const double rate = work_.threads * updates_in_run(work_) / apart;
    runs_.best_separate_rate = std::max(runs_.best_separate_rate, rate);
  }
  return seconds;
}

double Trial::run_separately() {
  for (const auto& stepper : separate_) load_soup(*stepper);
  std::vector<std::future<double>> others;
  return seconds_of([&] {
    for (std::size_t i = 1; i < separate_.size(); ++i) {
      others.push_back(std::async(std::launch::async, &Stepper::run, separate_[i].get()));
    }
    separate_.front()->run();
    for (auto& other : others) other.get();
  });
}

bool Trial::has_enough_runs() const {
  return runs_.count >= 9 || runs_.seconds + runs_.other_seconds >= (life_ ? 0.5 : 2);
}

Figures Trial::figures() const {
  const auto cells = static_cast<double>(work_.cells());
  Figures figures{
      {"cells", cells}, {"runs", static_cast<double>(runs_.count)}, {"rate", runs_.best_rate}};
  if (logic_) {
    const double limit = logic_->gate_limit() * work_.threads;
    figures["logic_rate"] = logic_->operations_per_second();
    figures["gate_limit"] = limit;
    figures["share"] = runs_.best_rate / limit;
  }
  if (!separate_.empty()) figures["separate_rate"] = runs_.best_separate_rate;
  if (life_) figures["life_rate"] = runs_.best_life_rate;
  if (!work_.rule_name.empty()) {
    figures["preparation_seconds"] = runs_.preparation_seconds / static_cast<double>(runs_.count);
  }

  const bool holds_one_board = work_.subject.boards == 1 && separate_.empty();
  if (holds_one_board && work_.cells() >= least_cells_to_weigh) {
    if (const auto bytes = memory_.peak()) {
      figures["peak_bits_per_cell"] = static_cast<double>(*bytes) * 8 / cells;
    }
  }
  return figures;
}

}  // namespace lanelife::bench
