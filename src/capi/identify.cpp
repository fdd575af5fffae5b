// The C functions that say what a pattern becomes.
#include <deque>
#include <string>
#include <vector>

#include <lanelife/identify.hpp>

#include "capi/handles.hpp"
#include "capi/options.hpp"

namespace lanelife::capi {
namespace {

static_assert(LANELIFE_IDENTIFY_MAX_STEPS == default_identify_steps &&
              LANELIFE_IDENTIFY_MAX_GROWTH == default_identify_growth);

/// The C struct, and all that it points to.
class OwnedIdentification : public LanelifeIdentification {
 public:
  OwnedIdentification(const Identification& found, const Rule& rule)
      : LanelifeIdentification{}, has_names_(rule == Rule()) {
    if (!found.lifespan) {
      outcome = found.outcome == Identification::Outcome::step_limit
                    ? LANELIFE_OUTCOME_STEP_LIMIT
                    : LANELIFE_OUTCOME_GROWTH_LIMIT;
    }
    generation = found.generation;
    population = found.population;
    for (const auto& [object, count] : found.objects) list_.push_back(keep(object, count));
    objects = list_.data();
    object_count = list_.size();
    if (found.whole) whole = keep(*found.whole, 1);
    if (found.growth) {
      growth_period = found.growth->period;
      growth_cells = found.growth->cells;
    }
  }

 private:
  const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }

  const LanelifeObject* keep(const Periodic& object, std::uint64_t count) {
    return &kept_.emplace_back(LanelifeObject{keep(object.apgcode),
                                              keep(has_names_ ? common_name(object.apgcode) : ""),
                                              keep(describe_speed(object)), object.period,
                                              object.displacement.x, object.displacement.y, count});
  }

  bool has_names_;
  std::deque<std::string> texts_;  // A deque never moves what it holds.
  std::deque<LanelifeObject> kept_;
  std::vector<const LanelifeObject*> list_;
};

}  // namespace
}  // namespace lanelife::capi

LanelifeStatus lanelife_universe_identify(const LanelifeUniverse* universe, uint64_t max_steps,
                                          uint64_t max_growth, const LanelifeCallOptions* options,
                                          LanelifeIdentification** found) {
  namespace capi = lanelife::capi;
  return capi::status_of([&] {
    capi::non_null(found, "found") = nullptr;
    capi::CallbackAdapter progress(options);
    const lanelife::Universe& world = capi::non_null(universe, "universe").world;
    const lanelife::Identification result =
        lanelife::identify(world, {max_steps, max_growth, progress.listener()});
    if (progress.status() == LANELIFE_OK)
      *found = new capi::OwnedIdentification(result, world.rule());
    return progress.status();
  });
}

void lanelife_identification_destroy(LanelifeIdentification* found) {
  delete static_cast<lanelife::capi::OwnedIdentification*>(found);
}
