#include "bench/workloads/suite.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include <lanelife/engine.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/soup.hpp>

#include "bench/measure/measurement.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::bench {
namespace {

using Implementations = std::vector<Implementation>;

constexpr Size square(std::int64_t side) { return {side, side}; }

constexpr Size largest_board = square(65536);
/// One that fits in L1 cache, one in L2, and one in neither: enough to compare kernels.
constexpr std::array sizes_for_every_kernel{square(256), square(1024), square(16384)};

Implementations kernels_where(const std::function<bool(const KernelInfo&)>& wanted) {
  Implementations implementations;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.supported && wanted(kernel))
      implementations.push_back(kernel_implementation(kernel.name));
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

/// Of the same 100 random Life-like rules, the one that this kernel steps slowest on a small board.
Rule slowest_life_like_rule(const std::string& kernel) {
  static std::map<std::string, Rule> found;
  if (found.contains(kernel)) return found[kernel];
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
  return found[kernel] = std::ranges::max(candidates, {}, &Candidate::seconds).rule;
}

/// Other rules are compared with Life, and other edges with the torus in single steps.
std::vector<Workload> rules_and_edges(const std::string& kernel) {
  const auto parsed = [](const char* text) { return [text] { return Rule::parse(text); }; };
  const std::pair<const char*, std::function<Rule()>> rules[] = {
      {"highlife", parsed("B36/S23")},
      {"day-and-night", parsed("B3678/S34678")},
      {"seeds", parsed("B2/S")},
      {"slowest-life-like", [kernel] { return slowest_life_like_rule(kernel); }},
      {"isotropic", parsed("B2ce3-k4ai5y/S1c2-a3jnr4qt6i")},
      {"random-map", [] {
         std::mt19937_64 random(1);
         return verify::draw_table_rule(random);
       }}};
  std::vector<Workload> all;
  for (const auto& [name, rule] : rules) {
    all.push_back(
        {.section = section::rules, .rule = rule, .rule_name = name, .life_generations = 256});
  }
  constexpr auto slower_pair = Edges::Sides::left_and_right;
  for (const Edges& edges :
       {Edges::shifted_torus(slower_pair, 5), Edges::cross_surface(), Edges::sphere()}) {
    all.push_back({.section = section::rules, .edges = edges, .life_generations = 1});
  }
  return all;
}

/// The board that an awkward one is set against.
Size round_size_for(const Workload& work) {
  if (work.section != section::awkward) return {};
  return square(work.size.width < 2048 ? 1024 : 4096);
}

}  // namespace

std::vector<std::string> SuiteOptions::main_kernels() const {
  return full ? fast_kernels() : std::vector{default_fast_kernel()};
}

std::vector<Workload> suite(const SuiteOptions& options) {
  std::vector<Workload> all;
  const auto add = [&](const Implementations& implementations, const std::vector<Size>& sizes,
                       Workload work) {
    for (const Implementation& implementation : implementations) {
      work.implementation = implementation;
      for (const Size size : sizes) {
        work.size = size;
        work.round_size = round_size_for(work);
        if (is_wanted(work, options)) all.push_back(work);
      }
    }
  };

  const Implementation usual = kernel_implementation(default_fast_kernel());
  const Implementations each = options.plugin != nullptr
                                   ? Implementations{plugin_implementation(*options.plugin), usual}
                                   : kernels_where(std::not_fn(&KernelInfo::reference));
  const std::vector round{square(64),   square(256),   square(1024),
                          square(4096), square(16384), largest_board};
  const std::vector awkward{square(1000), square(4099), Size{10007, 3001}};

  add(each, round, {section::long_calls});
  Workload single{.section = section::short_calls,
                  .generations = 1,
                  .callers_memory = true,
                  .against_copy = true};
  add(each, round, single);
  add(each, awkward, {section::awkward});
  add(each, awkward, {.section = section::awkward, .edges = Edges::dead()});
  single.section = section::awkward_short_calls;
  add(each, {awkward.back()}, single);
  if (options.plugin != nullptr) return all;

  // 2, 4, 8 and so on, and then every core.
  for (int count = 1; count < options.cores;) {
    count = std::min(2 * count, options.cores);
    add({usual}, {square(4096), square(16384)}, {.section = section::threads, .threads = count});
  }
  add(kernels_where(&KernelInfo::reference), {square(256)}, {section::baselines});
  add({golly_implementation()}, {square(256), square(1024)}, {section::baselines});
  for (const Implementation& kernel : each) {
    for (const Workload& work : rules_and_edges(kernel.name)) add({kernel}, {square(4096)}, work);
  }
  using enum Edges::Sides;
  for (const std::string& kernel : options.main_kernels()) {
    for (const Edges& edges :
         {Edges::dead(), Edges::klein_bottle(left_and_right), Edges::klein_bottle(top_and_bottom),
          Edges::shifted_torus(left_and_right, 5), Edges::shifted_torus(top_and_bottom, 5)}) {
      add({kernel_implementation(kernel)}, {square(1024)},
          {.section = section::edges, .edges = edges, .life_generations = 256});
    }
  }
  return all;
}

}  // namespace lanelife::bench
