#include "verify/cases/generator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <lanelife/soup.hpp>

#include "runtime/memory.hpp"

namespace lanelife::verify {
namespace {

// A plugin's least size can be far over what a family asks for. These bound the reference's work
// for one such board and for a family of them.
constexpr std::uint64_t max_fitted_updates = 80'000'000;
constexpr double max_fitted_family_updates = 50'000'000;

/// Only a small board gets a very long call, and `portable` then stands in for the reference.
std::uint64_t reference_cost(Size size, std::uint64_t generations) {
  return cell_updates(size, generations > 300 ? generations / 32 : generations);
}

double reference_updates(const CaseSpecs& specs) {
  double total = 0;
  for (const CaseSpec& spec : specs) {
    total += static_cast<double>(reference_cost(spec.size, spec.calls.back().generations));
  }
  return total;
}

/// Moves the boards to supported sizes, and drops what is then too large to check.
void fit_sizes(CaseSpecs& specs, const Capabilities& capabilities) {
  for (CaseSpec& spec : specs) {
    const Size fitted = capabilities.fit(spec.size);
    if (std::exchange(spec.size, fitted) == fitted) continue;
    std::erase_if(spec.calls, [&](const Call& call) {
      return reference_cost(fitted, call.generations) > max_fitted_updates;
    });
  }
  std::erase_if(specs, [](const CaseSpec& spec) { return spec.calls.empty(); });
}

/// Keeps each board with a chance of `share`, and the first of them always.
void keep_share(CaseSpecs& specs, double share, RandomChoices& choose) {
  CaseSpecs kept;
  for (CaseSpec& spec : specs) {
    const bool drawn = static_cast<double>(choose.seed() >> 11) < share * 0x1p53;
    if (drawn || kept.empty()) kept.push_back(std::move(spec));
  }
  specs = std::move(kept);
}

}  // namespace

std::int64_t RandomChoices::tunings() const {
  return capabilities_.engine ? std::ssize(all_policies()) : 1;
}

Fill RandomChoices::soup(double density) {
  const SoupOptions options{.density = density, .seed = seed()};
  return [options](Size size) { return lanelife::soup(size, options); };
}

Call RandomChoices::call(std::int64_t generations, std::int64_t tuning) {
  // A value that is listed often is drawn often. Most calls get one thread, since threads are slow
  // to start, and no gap, since only then does the board touch the guard page.
  constexpr std::array thread_counts{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 7};
  constexpr std::array paddings{0, 0, 0, 1, 1, 2, 3, 5, 8, 17};
  constexpr std::array gaps{0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7};
  return {generations,
          {.tuning = tuning,
           .threads = capabilities_.engine ? one_of(thread_counts) : 1,
           .reused = capabilities_.engine ? between(0, 1) : 0,
           .padding = one_of(paddings),
           .at_start = between(0, 1),
           .gap = one_of(gaps)}};
}

std::vector<Call> RandomChoices::call_per_tuning(std::int64_t generations) {
  std::vector<Call> calls;
  calls.reserve(tunings());
  for (std::int64_t tuning = 0; tuning < tunings(); ++tuning) {
    calls.push_back(call(generations, tuning));
  }
  return calls;
}

std::vector<Call> RandomChoices::call_per_guard(std::int64_t generations) {
  std::vector calls{call(generations), call(generations)};
  for (const int at_start : {0, 1}) {
    calls[at_start].setup.at_start = at_start;
    calls[at_start].setup.gap = 0;
  }
  return calls;
}

std::vector<Case> generate_cases(Family family, const Capabilities& capabilities,
                                 std::uint64_t seed, double share) {
  RandomChoices choose(capabilities, seed);
  CaseSpecs specs = family(choose);
  for (CaseSpec& spec : specs) std::ranges::stable_sort(spec.calls, {}, &Call::generations);

  const double affordable = std::max(reference_updates(specs), max_fitted_family_updates);
  fit_sizes(specs, capabilities);
  keep_share(specs, share * affordable / std::max(reference_updates(specs), affordable), choose);

  std::vector<Case> cases;
  for (const CaseSpec& spec : specs) {
    const Board input = spec.fill(spec.size);
    for (const Call& call : spec.calls) {
      cases.push_back({input, spec.dynamics.rule, spec.dynamics.edges,
                       static_cast<std::uint64_t>(call.generations), to_string(call.setup)});
    }
  }
  return cases;
}

std::uint64_t cell_updates(Size size, std::uint64_t generations) {
  return runtime::saturating_product(runtime::saturating_product(size.width, size.height),
                                     std::max<std::uint64_t>(generations, 1));
}

}  // namespace lanelife::verify
