#include "verify/plan.hpp"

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

std::int64_t nearest(std::size_t side, std::size_t least, std::size_t most, std::size_t multiple) {
  const std::size_t above = (std::max(side, least) + multiple - 1) / multiple;
  return static_cast<std::int64_t>(std::min(above, most / multiple) * multiple);
}

double reference_updates(const std::vector<Recipe>& recipes) {
  double total = 0;
  for (const Recipe& recipe : recipes) {
    total += static_cast<double>(cell_updates(recipe.size, recipe.calls.back().generations));
  }
  return total;
}

/// Moves the recipes to sizes that the scope has, and drops what is then too large to check.
void fit(std::vector<Recipe>& recipes, const Scope& scope) {
  for (Recipe& recipe : recipes) {
    const Size fitted = scope.fit(recipe.size);
    if (std::exchange(recipe.size, fitted) == fitted) continue;
    std::erase_if(recipe.calls, [&](const Call& call) {
      return cell_updates(fitted, call.generations) > max_fitted_updates;
    });
  }
  std::erase_if(recipes, [](const Recipe& recipe) { return recipe.calls.empty(); });
}

/// Keeps each recipe with a chance of `share`, and the first of them always.
void thin(std::vector<Recipe>& recipes, double share, Chooser& choose) {
  std::vector<Recipe> kept;
  for (Recipe& recipe : recipes) {
    const bool drawn = static_cast<double>(choose.seed() >> 11) < share * 0x1p53;
    if (drawn || kept.empty()) kept.push_back(std::move(recipe));
  }
  recipes = std::move(kept);
}

}  // namespace

Scope plugin_scope(const Plugin& plugin) {
  const LanelifePluginDescriptor limits = plugin.descriptor();
  return {.worlds = {World{}},
          .engine = false,
          .many_generations = limits.step_many != nullptr,
          .fit = [limits](Size size) {
            return Size{
                nearest(size.width, limits.min_width, limits.max_width, limits.width_multiple),
                nearest(size.height, limits.min_height, limits.max_height, limits.height_multiple)};
          }};
}

std::int64_t Chooser::tunings() const {
  return scope_.engine ? std::ssize(engine::all_tunings()) : 1;
}

Fill Chooser::soup(double density) {
  const SoupOptions options{.density = density, .seed = seed()};
  return [options](Size size) { return lanelife::soup(size, options); };
}

Call Chooser::call(std::int64_t generations, std::int64_t tuning) {
  // Repeats weight a choice. Threads are slow to start, and only a gap of 0 touches the guard.
  constexpr std::array thread_counts{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 7};
  constexpr std::array paddings{0, 0, 0, 1, 1, 2, 3, 5, 8, 17};
  constexpr std::array gaps{0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7};
  return {generations,
          {.tuning = tuning,
           .threads = scope_.engine ? one_of(thread_counts) : 1,
           .reused = scope_.engine ? between(0, 1) : 0,
           .padding = one_of(paddings),
           .at_start = between(0, 1),
           .gap = one_of(gaps)}};
}

std::vector<Call> Chooser::call_per_tuning(std::int64_t generations) {
  std::vector<Call> calls;
  calls.reserve(tunings());
  for (std::int64_t tuning = 0; tuning < tunings(); ++tuning) {
    calls.push_back(call(generations, tuning));
  }
  return calls;
}

std::vector<Call> Chooser::call_per_guard(std::int64_t generations) {
  std::vector calls{call(generations), call(generations)};
  for (const int at_start : {0, 1}) {
    calls[at_start].setup.at_start = at_start;
    calls[at_start].setup.gap = 0;
  }
  return calls;
}

std::vector<Case> plan(Family family, const Scope& scope, std::uint64_t seed, double share) {
  Chooser choose(scope, seed);
  std::vector<Recipe> recipes = family(choose);
  for (Recipe& recipe : recipes) std::ranges::stable_sort(recipe.calls, {}, &Call::generations);

  const double affordable = std::max(reference_updates(recipes), max_fitted_family_updates);
  fit(recipes, scope);
  thin(recipes, share * affordable / std::max(reference_updates(recipes), affordable), choose);

  std::vector<Case> cases;
  for (const Recipe& recipe : recipes) {
    const Board input = recipe.fill(recipe.size);
    for (const Call& call : recipe.calls) {
      cases.push_back({input, recipe.world.rule, recipe.world.edges,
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
