// The kernel checker, which tests kernels against a plain reference, cell for cell.
//
// It works through the families of cases (cases/), each a list of boards and calls drawn from the
// seed. For each family, the reference works out the expected cells once, and every kernel then
// runs the same cases (run/). A board lies between guard pages and among noise, so that a stray
// read or write is caught as well as a wrong cell. If the caller supplies an isolation, kernels run
// in child processes, where a crash or a hang is a failure like any other. A kernel stops at its
// first failure, which is shrunk to the simplest case that still fails. plugin/ loads kernels from
// shared libraries, and gives them the same interface as the engine's own.
#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/verify.hpp>

#include "verify/cases/families.hpp"
#include "verify/run/shrink.hpp"

namespace lanelife::verify {
namespace {

void record(const KernelUnderTest& tested, Outcome& outcome, const RunOptions& options,
            Result& result) {
  result.cases += outcome.cases;
  result.seconds += outcome.time.count();
  if (outcome.failure && options.replay) {
    result.failure = std::move(outcome.failure);
    result.failure->repeatable = true;
  } else if (outcome.failure) {
    if (outcome.timed_out && options.on_hang) options.on_hang();
    result.failure = shrink(tested, outcome, options);
  }
}

/// Leaves out the slowest cases until the rest fit the budget. Unless they are large, single steps
/// always stay, since they cover every cell and seam. So do tiny boards, for their long calls.
void fit_to_budget(std::vector<const Case*>& cases, const KernelUnderTest& tested, double budget) {
  const auto optional_seconds = [&](const Case* call) {
    const bool is_tiny = call->input.width() * call->input.height() <= 64;
    const bool stays = (call->generations == 1 || is_tiny) && !KernelUnderTest::is_large(*call);
    return stays ? 0 : tested.seconds(*call);
  };
  std::vector<double> times(cases.size());
  std::ranges::transform(cases, times.begin(), optional_seconds);
  std::ranges::sort(times);
  const auto too_slow =
      std::ranges::find_if(times, [&](double time) { return (budget -= time) < 0; });
  if (too_slow == times.end()) return;
  std::erase_if(cases, [&](const Case* call) { return optional_seconds(call) >= *too_slow; });
}

/// Runs the cases on each kernel that can run and has not failed. They are made only if one is
/// left.
void run_on_all(const std::vector<KernelUnderTest>& all_tested,
                const std::function<std::vector<Case>()>& make_cases, const RunOptions& options,
                FamilyStart family, std::vector<Result>& results) {
  std::optional<ExpectedResults> expected;
  std::vector<CaseList> lists;
  for (std::size_t i = 0; i < all_tested.size(); ++i) {
    const KernelUnderTest& tested = all_tested[i];
    if (!tested.run || results[i].failure) continue;
    if (!expected) expected.emplace(make_cases(), options.threads);
    auto cases = expected->cases_for(tested, options.replay ? UINT64_MAX : tested.max_updates);
    const std::size_t supported = cases.size();
    if (!options.replay) fit_to_budget(cases, tested, options.budget);
    family.left_out += supported - cases.size();
    for (const Case* call : cases) family.seconds += tested.seconds(*call);
    if (!cases.empty()) lists.push_back({&tested, expected->solved(cases, tested)});
  }
  if (options.on_family) options.on_family(family);
  std::vector<Outcome> outcomes = run_case_lists(lists, options.isolation, options.timeout);
  for (std::size_t i = 0; i < lists.size(); ++i) {
    record(*lists[i].tested, outcomes[i], options, results[lists[i].tested - all_tested.data()]);
  }
}

void set_verdict(const KernelUnderTest& tested, const Options& options, Result& result) {
  if (result.cases > 0) {
    result.verdict = result.failure ? Verdict::failed : Verdict::passed;
  } else if (!tested.run) {
    result.skip_reason = tested.skip_reason;
  } else {
    result.skip_reason = options.replay ? "does not support this case"
                                        : "supports no size that is small enough to check";
  }
}

void require_valid(const Options& options) {
  if (!(options.share > 0 && options.share <= 1)) {
    throw Error(ErrorCode::invalid_argument, "the share of cases must be over 0 and at most 1");
  }
  if (options.replay) Setup::parse(options.replay->setup);  // The caller's fault, not a kernel's.
}

KernelUnderTest kernel_named(const std::string& name) {
  const std::vector<KernelInfo> all = kernels();
  const auto kernel = std::ranges::find(all, name, &KernelInfo::name);
  if (kernel == all.end()) {
    throw Error(ErrorCode::invalid_argument, "kernel '" + name + "' is unknown");
  }
  return kernel->supported ? engine_under_test(engine::choose_kernel(name)) : KernelUnderTest{name};
}

}  // namespace

std::vector<Result> check_all(const std::vector<KernelUnderTest>& all_tested,
                              const Capabilities& capabilities, const RunOptions& options) {
  require_valid(options);
  std::vector<Result> results;
  results.reserve(all_tested.size());
  for (const KernelUnderTest& tested : all_tested) results.push_back({tested.name});

  if (options.replay) {
    const auto cases = [&] { return std::vector{*options.replay}; };
    run_on_all(all_tested, cases, options, {1, 1}, results);
  } else {
    std::mt19937_64 seeds(options.seed);
    std::size_t number = 0;
    for (const Family family : all_families()) {
      const auto cases = [&, seed = seeds()] {
        return generate_cases(family, capabilities, seed, options.share);
      };
      run_on_all(all_tested, cases, options, {++number, all_families().size()}, results);
    }
  }
  for (std::size_t i = 0; i < all_tested.size(); ++i)
    set_verdict(all_tested[i], options, results[i]);
  return results;
}

std::vector<Result> check_kernels_with(const RunOptions& options,
                                       const std::vector<std::string>& names) {
  std::vector<KernelUnderTest> all_tested;
  all_tested.reserve(names.size());
  for (const std::string& name : names) all_tested.push_back(kernel_named(name));
  return check_all(all_tested, engine_capabilities(), options);
}

Result check_plugin_with(const RunOptions& options, const Plugin& plugin) {
  KernelUnderTest tested = plugin_under_test(plugin);
  if (tested.run) require_sound_quick_oracle();
  if (tested.run && options.isolation) tested.seconds = time_plugin(plugin, options);
  return check_all({tested}, plugin_capabilities(plugin), options).front();
}

std::vector<Result> check_kernels(const std::vector<std::string>& names, const Options& options) {
  return check_kernels_with({options}, names);
}

Result check_plugin(const Plugin& plugin, const Options& options) {
  return check_plugin_with({options}, plugin);
}

}  // namespace lanelife::verify
