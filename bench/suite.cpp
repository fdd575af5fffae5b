#include <algorithm>
#include <array>
#include <future>

#include <fmt/core.h>

#include <lanelife/kernels.hpp>

#include "bench/result.hpp"
#include "bench/rules.hpp"
#include "bench/stepper.hpp"
#include "bench/workload.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::bench {
namespace {

using Subjects = std::vector<Subject>;

constexpr Size square(std::int64_t side) { return {side, side}; }

constexpr Size largest = square(65536);
/// In the first cache, in the second, and beyond: enough to set a kernel beside the default.
constexpr std::array telling_sizes{square(256), square(1024), square(16384)};

/// 2, 4, 8 and so on, and then every core.
std::vector<int> thread_counts(int cores) {
  std::vector<int> counts;
  for (int count = 2; count < cores; count *= 2) counts.push_back(count);
  if (cores > 1) counts.push_back(cores);
  return counts;
}

Subjects kernel_subjects(const SuiteOptions& options) {
  if (options.plugin != nullptr) {
    return {plugin_subject(*options.plugin), kernel_subject(main_kernel())};
  }
  Subjects subjects;
  for (const std::string& name : fast_kernels()) subjects.push_back(kernel_subject(name));
  return subjects;
}

Subjects reference_subjects() {
  Subjects subjects;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.reference) subjects.push_back(kernel_subject(kernel.name));
  }
  return subjects;
}

bool is_wanted(const Workload& work, const SuiteOptions& options) {
  const bool is_plugin = work.subject.name == plugin_name;
  if (is_plugin && work.edges != Edges::torus()) return false;
  if (options.full || work.section == section::baselines) return true;
  if (options.plugin != nullptr) return work.size != largest;
  return work.subject.name == main_kernel() || std::ranges::count(telling_sizes, work.size) != 0;
}

std::string_view name_of(const Edges& edges) {
  // In the order of Edges::Kind.
  constexpr std::array names{"torus", "dead", "klein-bottle", "cross-surface", "sphere"};
  if (edges.kind() == Edges::Kind::torus && edges.shift() != 0) return "shifted-torus";
  return names.at(static_cast<std::size_t>(edges.kind()));
}

/// Other rules are set against Life, and other edges against the torus in single steps.
std::vector<Workload> rules_and_edges(const std::string& kernel) {
  std::vector<Workload> all;
  const auto add = [&](std::int64_t life_generations) -> Workload& {
    all.push_back({.section = std::string(section::rules),
                   .subject = kernel_subject(kernel),
                   .size = square(4096),
                   .life_generations = life_generations});
    return all.back();
  };
  const auto add_rule = [&](const char* name, auto find) {
    Workload& work = add(256);
    work.rule_name = name;
    work.rule = [found = std::async(std::launch::deferred, find).share()] { return found.get(); };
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

  // A Klein bottle does a part of what the cross-surface does.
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
  return fmt::format("{}/{}/{}/generations:{}/threads:{}{}", subject.name, to_string(size),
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

std::string main_kernel() {
  const std::vector<std::string> fast = fast_kernels();
  const auto found = std::ranges::find(fast, default_kernel());
  return found != fast.end() ? *found : fast.front();
}

std::vector<Workload> suite(const SuiteOptions& options) {
  std::vector<Workload> all;
  const auto add = [&](std::string_view section, const Subjects& subjects,
                       const std::vector<Size>& sizes, auto adjust) {
    for (const Subject& subject : subjects) {
      for (const Size size : sizes) {
        Workload work{.section = std::string(section), .subject = subject, .size = size};
        adjust(work);
        if (is_wanted(work, options)) all.push_back(work);
      }
    }
  };
  const auto plain = [](Workload&) {};

  const Subjects each = kernel_subjects(options);
  const std::vector round{square(64),   square(256),   square(1024),
                          square(4096), square(16384), largest};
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
    add(section::threads, {kernel_subject(main_kernel())}, {square(4096), square(16384)},
        [&](Workload& work) { work.threads = count; });
  }
  add(section::baselines, reference_subjects(), {square(256)}, plain);
  add(section::baselines, {golly_subject()}, {square(256), square(1024)}, plain);
  for (const std::string& kernel : options.full ? fast_kernels() : std::vector{main_kernel()}) {
    std::ranges::move(rules_and_edges(kernel), std::back_inserter(all));
  }
  return all;
}

}  // namespace lanelife::bench
