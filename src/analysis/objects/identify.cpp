#include "analysis/objects/identify.hpp"

#include <map>

#include <lanelife/error.hpp>

#include "analysis/objects/settling.hpp"
#include "engine/internals.hpp"
#include "runtime/progress.hpp"

namespace lanelife {
namespace objects {
namespace {

EngineOptions options_for_copy_of(const Universe& universe) {
  if (!universe.bounds().whole_plane()) {
    throw Error(ErrorCode::invalid_argument,
                "objects are identified on the unbounded plane, and this world is " +
                    to_string(RuleString{universe.rule(), universe.bounds()}));
  }
  const engine::Context& context = *engine::Internals::context(universe);
  return {.rule = universe.rule(),
          .kernel = std::string(universe.kernel()),
          .threads = universe.threads(),
          .max_memory = std::max<std::uint64_t>(context.budget.available(), 1),
          .parallel_for = context.pool.callers_pool()};
}

Cells cells_of(const Universe& universe, const runtime::MemoryBudget& budget) {
  budget.require(runtime::saturating_product(universe.population(), sizeof(Point)),
                 [] { return "listing the pattern's cells"; });
  Cells cells;
  cells.reserve(universe.population());
  // Moving the first cell to (0, 0) makes the search the same wherever the pattern lies.
  Point first;
  universe.live_cells([&](Point cell) {
    if (cells.empty()) first = cell;
    cells.push_back(cell - first);
  });
  const auto is_far = [](Point cell) { return !engine::FreeGliders::home.contains(cell); };
  if (std::ranges::any_of(cells, is_far))
    throw Error(ErrorCode::unsupported, "the pattern is over 2^58 cells across");
  return cells;
}

/// A copy of a universe, run to its ending.
struct Search {
  Search(const Universe& universe, const IdentifyOptions& options)
      : progress(options.on_progress),
        engine(options_for_copy_of(universe),
               [this](std::uint64_t generation) { return progress.poll(generation); }),
        catalogue(engine),
        cells(cells_of(universe, engine.budget())),
        ending(Settling(catalogue, cells, {options.max_steps, options.max_growth}, 0).finish()) {}

  runtime::Progress progress;
  PlaneEngine engine;
  Catalogue catalogue;
  Cells cells;
  Ending ending;
};

std::vector<ObjectCount> count_objects(Catalogue& catalogue, const Ash& ash) {
  std::map<std::string, ObjectCount> by_code;
  for (const Ash::Part& part : ash.parts()) {
    for (const Periodic& object : catalogue.objects_in(*part.shape))
      ++by_code.try_emplace(object.apgcode, ObjectCount{object}).first->second.count;
  }
  std::vector<ObjectCount> counts;
  counts.reserve(by_code.size());
  for (const auto& [code, count] : by_code) counts.push_back(count);
  std::ranges::sort(counts, is_commoner);
  return counts;
}

Identification describe(Search& search) {
  const Ending& ending = search.ending;
  if (!ending.ash) {
    return {.outcome = ending.outcome,
            .generation = ending.generation,
            .population = ending.population,
            .growth = ending.growth};
  }
  const std::uint64_t lifespan = find_lifespan(search.engine, search.cells, ending);
  const auto time = -static_cast<std::int64_t>(ending.generation - lifespan);
  return {.outcome = ending.outcome,
          .lifespan = lifespan,
          .objects = count_objects(search.catalogue, *ending.ash),
          .whole = ending.ash->as_a_whole(search.catalogue, ApgcodeWriter::Limit::catagolue),
          .generation = lifespan,
          .population = ending.ash->cells_at(time).size()};
}

}  // namespace

std::string apgcode_of(const Universe& universe) {
  Search search(universe, {});
  const std::optional<Ash>& ash = search.ending.ash;
  const auto whole =
      ash ? ash->as_a_whole(search.catalogue, ApgcodeWriter::Limit::none) : std::nullopt;
  const std::uint64_t lifespan =
      whole ? find_lifespan(search.engine, search.cells, search.ending) : 0;
  if (whole && lifespan == 0) return whole->apgcode;
  throw Error(ErrorCode::invalid_argument,
              "only a still life, an oscillator or a spaceship has an apgcode, and this pattern " +
                  (whole ? "becomes one only at generation " +
                               std::to_string(universe.generation() + lifespan)
                         : "was not seen to repeat as a whole"));
}

bool ends_with_spaceship(const Universe& universe, const IdentifyOptions& options) {
  if (universe.rule().table()[0]) return false;
  try {
    const Search search(universe, options);
    return search.ending.ash && search.ending.ash->has_spaceship();
  } catch (const Stopped&) {
    return false;
  }
}

}  // namespace objects

Identification identify(const Universe& universe, const IdentifyOptions& options) {
  try {
    objects::Search search(universe, options);
    return objects::describe(search);
  } catch (const objects::Stopped&) {
    return {};
  }
}

}  // namespace lanelife
