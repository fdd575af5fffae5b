#include "jobs/batch_runner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "board/storage.hpp"
#include "rule/counts.hpp"
#include "runtime/memory.hpp"

namespace lanelife::jobs {
namespace {

using runtime::saturating_product;
using runtime::saturating_sum;

// For each thread. Lanes fall idle while the slowest boards of a chunk settle, so it takes many
// boards to make that a small share. A fixed number of steps has no such tail.
constexpr std::uint64_t boards_to_settle = 32768;
constexpr std::uint64_t boards_to_step = 4096;
constexpr std::uint64_t chunk_bytes = std::uint64_t{32} << 20;
// A rule that cannot share a group with others steps whole groups of boards. Were chunks to shrink
// as such rules are added, the time would grow with the square of their number. So each thread
// keeps a group of the widest kernel, or as many larger boards as fill these bytes.
constexpr std::uint64_t least_boards = 512;
constexpr std::uint64_t least_boards_bytes = 256 << 10;

EngineOptions options_for(const BatchJob& job, EngineOptions options) {
  options.rule = job.rules.front().rule;
  options.edges = job.rules.front().edges;
  options.max_memory = runtime::memory_limit(options.max_memory);
  return options;
}

bool can_share_groups(const std::vector<BatchRule>& rules) {
  return std::ranges::all_of(rules, [&](const BatchRule& one) {
    return one.edges == rules.front().edges && counts_of(one.rule);
  });
}

}  // namespace

BatchRule::BatchRule(const RuleString& given)
    : rule(given.rule),
      edges(given.bounds ? given.bounds->edges : Edges::torus()),
      name(edges == Edges::torus() ? to_string(given.rule) : to_string(given)) {}

void BatchTotals::add(const BatchJob& job, const BatchChunk& chunk) {
  results += chunk.populations.size();
  for (std::size_t i = 0; i < chunk.populations.size(); ++i) {
    population += chunk.populations[i];
    const std::optional<Cycle> cycle = chunk.cycle(i);
    if (!cycle) continue;
    ++settled;
    ++lifespans[std::bit_width(cycle->transient)];
    ++periods[cycle->period];
    if (!longest_lived || cycle->transient > longest_lived->cycle.transient) {
      longest_lived = {chunk.first + i / job.rules.size(), i % job.rules.size(), *cycle};
    }
  }
}

BatchRunner::BatchRunner(std::unique_ptr<BatchSource> source, BatchJob job, EngineOptions settings)
    : source_(std::move(source)),
      job_(std::move(job)),
      options_(options_for(job_, std::move(settings))),
      engine_(options_),
      starts_(job_.size, choose_capacity(), options_.max_memory),
      boards_in_call_(choose_boards_in_call()),
      ends_(job_.size, job_.keeps_ends ? capacity() * job_.rules.size() : boards_in_call_,
            options_.max_memory),
      populations_(capacity() * job_.rules.size()),
      cycles_(job_.settle ? populations_.size() : 0) {
  const std::uint64_t used =
      capacity() * bytes_per_board() + (boards_in_call_ - capacity()) * bytes_in_call();
  options_.max_memory = std::max<std::uint64_t>(options_.max_memory - used, 1);
  engine_ = BatchEngine(options_);
}

std::uint64_t BatchRunner::bytes_in_call() const {
  return saturating_sum(board_bytes(job_.size), sizeof(Rule) + sizeof(std::optional<Cycle>));
}

std::uint64_t BatchRunner::bytes_per_board() const {
  const std::uint64_t rules = job_.rules.size();
  const std::uint64_t copies = 1 + (job_.keeps_ends ? rules : 1);
  const std::uint64_t result = sizeof(std::uint64_t) + (job_.settle ? sizeof(Cycle) : 0);
  return saturating_sum(saturating_product(board_bytes(job_.size), copies),
                        rules * result + sizeof(Rule) + sizeof(std::optional<Cycle>));
}

std::size_t BatchRunner::choose_capacity() const {
  const std::uint64_t each = bytes_per_board();
  runtime::require_memory(each, options_.max_memory,
                          "a " + to_string(job_.size) + " board with its results");
  const std::uint64_t least =
      can_share_groups(job_.rules)
          ? 0
          : std::min(least_boards, least_boards_bytes / board_bytes(job_.size));
  const std::uint64_t most = job_.settle ? boards_to_settle : boards_to_step;
  const std::uint64_t wanted =
      std::clamp(chunk_bytes * threads() / each, least * threads(), most * threads());
  return std::max<std::uint64_t>(std::min({wanted, options_.max_memory / 4 / each, job_.count}), 1);
}

std::size_t BatchRunner::choose_boards_in_call() const {
  // Rules that fill whole groups go one at a time, so that each keeps its own circuit.
  if (capacity() >= least_boards * threads()) return capacity();
  const std::uint64_t most = job_.settle ? boards_to_settle : boards_to_step;
  const std::uint64_t spare =
      std::min(chunk_bytes * threads(), (options_.max_memory - capacity() * bytes_per_board()) / 4);
  const std::uint64_t boards = std::min(most * threads(), spare / bytes_in_call());
  return capacity() * std::clamp<std::uint64_t>(boards / capacity(), 1, job_.rules.size());
}

std::optional<BatchChunk> BatchRunner::compute(std::uint64_t first, std::size_t count,
                                               const OnProgress& on_progress) {
  const std::size_t rules = job_.rules.size();
  const BatchView starts = starts_.slice(0, count);
  source_->fill(starts, first, threads());
  for (std::size_t rule = 0, end = 0; rule < rules; rule = end) {
    // A call takes a copy of the boards for each of some rules, which have the same edges.
    const std::size_t last = std::min(rules, rule + boards_in_call_ / capacity());
    end = rule + 1;
    while (end < last && job_.rules[end].edges == job_.rules[rule].edges) ++end;
    const BatchView boards = ends_.slice(job_.keeps_ends ? rule * count : 0, (end - rule) * count);
    const std::size_t words = count * board_bytes(job_.size) / 8;
    for (std::size_t i = 0; i < end - rule; ++i)
      std::copy_n(starts.data(), words, boards.data() + i * words);
    if (!evolve(boards, rule, end, on_progress)) return std::nullopt;
  }
  return BatchChunk{first, starts, ends_.slice(0, job_.keeps_ends ? rules * count : 0),
                    std::span(populations_).first(rules * count),
                    std::span(cycles_).first(job_.settle ? rules * count : 0)};
}

bool BatchRunner::evolve(BatchView boards, std::size_t first_rule, std::size_t end_rule,
                         const OnProgress& on_progress) {
  if (options_.edges != job_.rules[first_rule].edges) {
    options_.edges = job_.rules[first_rule].edges;
    engine_ = BatchEngine(options_);
  }
  const std::size_t count = boards.count() / (end_rule - first_rule);
  std::vector<Rule> rules;
  const std::size_t copies = end_rule - first_rule == 1 ? 1 : count;  // One rule is for all boards.
  rules.reserve(copies * (end_rule - first_rule));
  for (std::size_t rule = first_rule; rule < end_rule; ++rule) {
    rules.insert(rules.end(), copies, job_.rules[rule].rule);
  }

  bool going = true;
  const BatchOptions options{.on_progress = [&](std::size_t done) {
    going = going && on_progress(first_rule * count + done);
    return going;
  }};
  std::vector<std::optional<Cycle>> cycles;
  const auto start = std::chrono::steady_clock::now();
  if (job_.settle) {
    cycles = engine_.settle(boards, rules, job_.steps, options);
  } else {
    engine_.step(boards, rules, job_.steps, options);
  }
  stepping_ += std::chrono::steady_clock::now() - start;
  if (!going) return false;

  for (std::size_t i = 0; i < boards.count(); ++i) {
    const std::size_t result = i % count * job_.rules.size() + first_rule + i / count;
    populations_[result] = population(boards[i]);
    if (job_.settle) cycles_[result] = cycles[i].value_or(Cycle{0, 0});
  }
  return true;
}

}  // namespace lanelife::jobs
