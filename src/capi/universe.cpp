// The C functions on universes.
#include <string>
#include <tuple>

#include <lanelife/settle.hpp>
#include <lanelife/universe.hpp>

#include "board/storage.hpp"
#include "board/window.hpp"
#include "capi/handles.hpp"
#include "capi/options.hpp"

namespace lanelife::capi {
namespace {

auto& world_of(auto* universe) { return non_null(universe, "universe").world; }

/// Throws unless all of it lies within the coordinates.
Box area_of(std::int64_t left, std::int64_t top, std::size_t width, std::size_t height) {
  const Box area = window_at({left, top}, size_of(width, height));
  if (area.size() != size_of(width, height)) throw_off_the_plane();
  return area;
}

std::span<std::uint8_t> bytes_of(std::uint8_t* bytes, std::size_t length, const char* name) {
  coordinate(length, "length");
  return {&non_null(bytes, name), length};
}

LanelifeStatus visit_live_cells(const Universe& world, Box window, LanelifeCellVisitor visit,
                                void* context) {
  struct Stop {};
  if (visit == nullptr) throw_null("visit");
  try {
    world.live_cells(window, [&](Point cell) {
      if (visit(context, cell.x, cell.y) == 0) throw Stop();
    });
  } catch (const Stop&) {
    return LANELIFE_STOPPED;
  }
  return LANELIFE_OK;
}

}  // namespace
}  // namespace lanelife::capi

// GCC would not export C functions that were defined inside a namespace.
using namespace lanelife;        // NOLINT(google-build-using-namespace)
using namespace lanelife::capi;  // NOLINT(google-build-using-namespace)

LanelifeStatus lanelife_universe_create(const LanelifeBoard* cells, int64_t left, int64_t top,
                                        const LanelifeUniverseOptions* options,
                                        LanelifeUniverse** universe) {
  return create(universe, "universe", [&] {
    const LanelifeUniverseOptions given = read_options(options, first_universe_options);
    const RuleString rule = given.rule == nullptr ? RuleString{} : RuleString::parse(given.rule);
    return Universe(cells == nullptr ? CellSet() : CellSet(Board(cells->view), {left, top}),
                    {.rule = rule.rule,
                     .bounds = rule.bounds.value_or(Bounds{}),
                     .generation = given.generation,
                     .kernel = given.kernel == nullptr ? "" : given.kernel,
                     .threads = threads_of(given),
                     .max_memory = given.max_memory,
                     .skip_idle = given.no_skip == 0,
                     .parallel_for = parallel_for_of(given)});
  });
}

LanelifeStatus lanelife_universe_copy(const LanelifeUniverse* source, LanelifeUniverse** universe) {
  return create(universe, "universe", [&] { return non_null(source, "source").world.copy(); });
}

void lanelife_universe_destroy(LanelifeUniverse* universe) { delete universe; }

LanelifeStatus lanelife_universe_step(LanelifeUniverse* universe, uint64_t generations,
                                      const LanelifeCallOptions* options) {
  return status_of([&] {
    CallbackAdapter progress(options);
    world_of(universe).step(generations, {progress.listener()});
    return progress.status();
  });
}

LanelifeStatus lanelife_universe_settle(LanelifeUniverse* universe, uint64_t max_steps,
                                        const LanelifeCallOptions* options, LanelifeCycle* cycle) {
  return status_of([&] {
    CallbackAdapter progress(options);
    LanelifeCycle& result = non_null(cycle, "cycle");
    const std::optional<Cycle> found = settle(world_of(universe), {max_steps, progress.listener()});
    if (progress.status() == LANELIFE_OK) result = cycle_of(found);
    return progress.status();
  });
}

LanelifeStatus lanelife_universe_generation(const LanelifeUniverse* universe,
                                            uint64_t* generation) {
  return status_of([&] { non_null(generation, "generation") = world_of(universe).generation(); });
}

LanelifeStatus lanelife_universe_population(const LanelifeUniverse* universe,
                                            uint64_t* population) {
  return status_of([&] { non_null(population, "population") = world_of(universe).population(); });
}

LanelifeStatus lanelife_universe_bounding_box(const LanelifeUniverse* universe, int64_t* left,
                                              int64_t* top, uint64_t* width, uint64_t* height) {
  return status_of([&] {
    const Box box = world_of(universe).bounding_box().value_or(Box::at({}, {}));
    std::tie(non_null(left, "left"), non_null(top, "top"), non_null(width, "width"),
             non_null(height, "height")) =
        std::tuple(box.left, box.top, box.size().width, box.size().height);
  });
}

LanelifeStatus lanelife_universe_rule(const LanelifeUniverse* universe, const char** rule) {
  return status_of([&] { non_null(rule, "rule") = non_null(universe, "universe").rule.c_str(); });
}

LanelifeStatus lanelife_universe_kernel(const LanelifeUniverse* universe, const char** name) {
  return status_of([&] { non_null(name, "name") = non_null(universe, "universe").kernel.c_str(); });
}

LanelifeStatus lanelife_universe_set_rule(LanelifeUniverse* universe, const char* rule) {
  return status_of([&] {
    Universe& world = world_of(universe);
    RuleString parsed = RuleString::parse(&non_null(rule, "rule"));
    if (!parsed.bounds) parsed.bounds = world.bounds();
    std::string spelling = to_string(parsed);
    world.set_rule(parsed.rule, *parsed.bounds);
    universe->rule = std::move(spelling);
  });
}

LanelifeStatus lanelife_universe_get(const LanelifeUniverse* universe, int64_t x, int64_t y,
                                     int* alive) {
  return status_of([&] { non_null(alive, "alive") = world_of(universe).get({x, y}); });
}

LanelifeStatus lanelife_universe_set(LanelifeUniverse* universe, int64_t x, int64_t y, int alive) {
  return status_of([&] { world_of(universe).set({x, y}, alive != 0); });
}

LanelifeStatus lanelife_universe_paste(LanelifeUniverse* universe, const LanelifeBoard* pattern,
                                       int64_t left, int64_t top, int mode) {
  return status_of([&] {
    world_of(universe).paste(non_null(pattern, "pattern").view, {left, top},
                             static_cast<PasteMode>(mode));
  });
}

LanelifeStatus lanelife_universe_clear(LanelifeUniverse* universe, int64_t left, int64_t top,
                                       size_t width, size_t height) {
  return status_of([&] { world_of(universe).clear(area_of(left, top, width, height)); });
}

LanelifeStatus lanelife_universe_fill(LanelifeUniverse* universe, int64_t left, int64_t top,
                                      size_t width, size_t height) {
  return status_of([&] { world_of(universe).fill(area_of(left, top, width, height)); });
}

LanelifeStatus lanelife_universe_cells(const LanelifeUniverse* universe, int64_t left, int64_t top,
                                       LanelifeBoard* board) {
  return status_of([&] { world_of(universe).cells({left, top}, non_null(board, "board").view); });
}

LanelifeStatus lanelife_universe_bytes(const LanelifeUniverse* universe, int64_t left, int64_t top,
                                       size_t width, size_t height, uint8_t* bytes, size_t length,
                                       size_t stride) {
  return status_of([&] {
    world_of(universe).cells(area_of(left, top, width, height), bytes_of(bytes, length, "bytes"),
                             stride);
  });
}

LanelifeStatus lanelife_universe_density(const LanelifeUniverse* universe, int64_t left,
                                         int64_t top, size_t width, size_t height, int64_t scale,
                                         uint8_t* shades, size_t length, size_t stride) {
  return status_of([&] {
    world_of(universe).density({left, top}, size_of(width, height), scale,
                               bytes_of(shades, length, "shades"), stride);
  });
}

LanelifeStatus lanelife_universe_live_cells(const LanelifeUniverse* universe,
                                            LanelifeCellVisitor visit, void* context) {
  return status_of(
      [&] { return visit_live_cells(world_of(universe), whole_plane, visit, context); });
}

LanelifeStatus lanelife_universe_live_cells_in(const LanelifeUniverse* universe, int64_t left,
                                               int64_t top, size_t width, size_t height,
                                               LanelifeCellVisitor visit, void* context) {
  return status_of([&] {
    return visit_live_cells(world_of(universe), area_of(left, top, width, height), visit, context);
  });
}
