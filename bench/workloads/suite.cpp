#include "bench/workloads/suite.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include <fmt/core.h>

#include <lanelife/engine.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/soup.hpp>

#include "bench/measure/machine.hpp"
#include "bench/report/report.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::bench {
namespace {

using Implementations = std::vector<Implementation>;

constexpr Size square(std::int64_t side) { return {side, side}; }

constexpr Size largest_board = square(65536);
/// One that fits in L1 cache, one in L2, and one in neither: enough to compare kernels.
constexpr std::array sizes_for_every_kernel{square(256), square(1024), square(16384)};

/// 2, 4, 8 and so on, and then every core.
std::vector<int> thread_counts(int cores) {
  std::vector<int> counts;
  for (int count = 2; count < cores; count *= 2) counts.push_back(count);
  if (cores > 1) counts.push_back(cores);
  return counts;
}

Implementations kernels_to_time(const SuiteOptions& options) {
  if (options.plugin != nullptr) {
    return {plugin_implementation(*options.plugin), kernel_implementation(default_fast_kernel())};
  }
  Implementations implementations;
  for (const std::string& name : fast_kernels())
    implementations.push_back(kernel_implementation(name));
  return implementations;
}

Implementations reference_kernels() {
  Implementations implementations;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.reference) implementations.push_back(kernel_implementation(kernel.name));
  }
  return implementations;
}

bool is_wanted(const Workload& work, const SuiteOptions& options) {
  const bool is_plugin = work.implementation.name == plugin_name;
  if (is_plugin && work.edges != Edges::torus()) return false;
  if (options.full || work.section == section::baselines) return true;
  if (options.plugin != nullptr) return work.size != largest_board;
  return work.implementation.name == default_fast_kernel() ||
         std::ranges::count(sizes_for_every_kernel, work.size) != 0;
}

std::string_view name_of(const Edges& edges) {
  // In the order of Edges::Kind.
  constexpr std::array names{"torus", "dead", "klein-bottle", "cross-surface", "sphere"};
  if (edges.kind() == Edges::Kind::torus && edges.shift() != 0) return "shifted-torus";
  return names.at(static_cast<std::size_t>(edges.kind()));
}

/// Of the same 100 random Life-like rules, the one that this kernel steps slowest on a small board.
Rule slowest_life_like_rule(const std::string& kernel) {
  struct Candidate {
    Rule rule;
    double seconds = std::numeric_limits<double>::infinity();
  };
  std::mt19937_64 random(1);
  std::vector<Candidate> candidates(100);
  for (Candidate& candidate : candidates) candidate.rule = verify::draw_life_like_rule(random);

  // Rounds keep a rule's runs apart, so that one disturbance cannot spoil them all.
  const Board start = soup({512, 512});
  for (int round = 0; round < 4; ++round) {
    for (auto& [rule, seconds] : candidates) {
      Engine engine({.rule = rule, .kernel = kernel, .skip_idle = false});
      Board board = start;
      seconds = std::min(seconds, seconds_of([&] { engine.step(board, 128); }));
    }
  }
  return std::ranges::max(candidates, {}, &Candidate::seconds).rule;
}

/// Other rules are compared with Life, and other edges with the torus in single steps.
std::vector<Workload> rules_and_edges(const std::string& kernel) {
  std::vector<Workload> all;
  const auto add = [&](std::int64_t life_generations) -> Workload& {
    all.push_back({.section = std::string(section::rules),
                   .implementation = kernel_implementation(kernel),
                   .size = square(4096),
                   .life_generations = life_generations});
    return all.back();
  };
  const auto add_rule = [&](const char* name, const std::function<Rule()>& find) {
    Workload& work = add(256);
    work.rule_name = name;
    work.rule = [find, found = std::make_shared<std::optional<Rule>>()] {
      if (!*found) *found = find();
      return **found;
    };
  };
  add_rule("highlife", [] { return Rule::parse("B36/S23"); });
  add_rule("day-and-night", [] { return Rule::parse("B3678/S34678"); });
  add_rule("seeds", [] { return Rule::parse("B2/S"); });
  add_rule("slowest-life-like", [kernel] { return slowest_life_like_rule(kernel); });
  add_rule("isotropic", [] { return Rule::parse("B2ce3-k4ai5y/S1c2-a3jnr4qt6i"); });
  add_rule("random-map", [] {
    std::mt19937_64 random(1);
    return verify::draw_table_rule(random);
  });

  // There is no Klein bottle, since its edges are half of the cross-surface's.
  constexpr auto slower_pair = Edges::Sides::left_and_right;
  for (const Edges& edges :
       {Edges::shifted_torus(slower_pair, 5), Edges::cross_surface(), Edges::sphere()}) {
    add(1).edges = edges;
  }
  return all;
}

}  // namespace

std::int64_t Workload::calls() const {
  constexpr std::int64_t busy_generations = 256;
  constexpr std::int64_t enough_updates = std::int64_t{1} << 32;
  const std::int64_t total = std::min(busy_generations, enough_updates / cells());
  return std::max<std::int64_t>(1, total / generations);
}

std::string Workload::name() const {
  return fmt::format("{}/{}/{}/generations:{}/threads:{}{}", implementation.name, to_string(size),
                     name_of(edges), generations, threads,
                     rule_name.empty() ? "" : "/rule:" + rule_name);
}

std::vector<std::string> fast_kernels() {
  std::vector<std::string> names;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.supported && !kernel.reference) names.emplace_back(kernel.name);
  }
  return names;
}

std::string default_fast_kernel() {
  const std::vector<std::string> fast = fast_kernels();
  const auto found = std::ranges::find(fast, default_kernel());
  return found != fast.end() ? *found : fast.front();
}

std::vector<Workload> suite(const SuiteOptions& options) {
  std::vector<Workload> all;
  const auto add = [&](std::string_view section, const Implementations& implementations,
                       const std::vector<Size>& sizes,
                       const std::function<void(Workload&)>& adjust) {
    for (const Implementation& implementation : implementations) {
      for (const Size size : sizes) {
        Workload work{
            .section = std::string(section), .implementation = implementation, .size = size};
        adjust(work);
        if (is_wanted(work, options)) all.push_back(work);
      }
    }
  };
  const auto plain = [](Workload&) {};

  const Implementations each = kernels_to_time(options);
  const std::vector round{square(64),   square(256),   square(1024),
                          square(4096), square(16384), largest_board};
  const std::vector awkward{square(1000), square(4099), Size{10007, 3001}};

  add(section::long_calls, each, round, plain);
  add(section::short_calls, each, round, [](Workload& work) {
    work.generations = 1;
    work.callers_memory = true;
  });
  add(section::awkward, each, awkward, plain);
  add(section::awkward, each, awkward, [](Workload& work) { work.edges = Edges::dead(); });
  if (options.plugin != nullptr) return all;

  for (const int count : thread_counts(options.cores)) {
    add(section::threads, {kernel_implementation(default_fast_kernel())},
        {square(4096), square(16384)}, [&](Workload& work) { work.threads = count; });
  }
  add(section::baselines, reference_kernels(), {square(256)}, plain);
  add(section::baselines, {golly_implementation()}, {square(256), square(1024)}, plain);
  for (const std::string& kernel :
       options.full ? fast_kernels() : std::vector{default_fast_kernel()}) {
    std::ranges::move(rules_and_edges(kernel), std::back_inserter(all));
  }
  return all;
}

std::string BatchWorkload::name() const {
  return fmt::format("batch/{}/{}/{}/boards:{}", kernel, to_string(size),
                     settles ? "settle" : "step", count);
}

std::vector<BatchWorkload> batch_suite() {
  std::vector<std::string> kernels = fast_kernels();
  if (kernels.size() > 2) kernels.resize(2);
  std::vector<BatchWorkload> all;
  for (const std::string& kernel : kernels) {
    all.insert(
        all.end(),
        {{kernel, {25, 25}, 4096}, {kernel, {64, 64}, 1024}, {kernel, {32, 32}, 8192, true}});
  }
  return all;
}

}  // namespace lanelife::bench
