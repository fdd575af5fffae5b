// The C functions that step and settle.
#include <string>
#include <vector>

#include <lanelife/error.hpp>
#include <lanelife/settle.hpp>

#include "capi/handles.hpp"
#include "capi/options.hpp"

struct LanelifeRules {
  explicit LanelifeRules(std::vector<lanelife::Rule> rules) : list(std::move(rules)) {}

  std::vector<lanelife::Rule> list;
};

struct LanelifeEngine {
  explicit LanelifeEngine(const lanelife::EngineOptions& options)
      : boards(options),
        batches(options),
        rule(to_string(options.rule)),
        kernel(boards.kernel()),
        own_rule({options.rule}) {}

  // Neither takes threads or working memory until it is used.
  lanelife::Engine boards;
  lanelife::BatchEngine batches;
  std::string rule;
  std::string kernel;
  LanelifeRules own_rule;
};

namespace lanelife::capi {
namespace {

Edges edges_of(const LanelifeEngineOptions& options) {
  if (options.sides != LANELIFE_SIDES_TOP_AND_BOTTOM &&
      options.sides != LANELIFE_SIDES_LEFT_AND_RIGHT) {
    refuse("sides", "a LANELIFE_SIDES_ constant", options.sides);
  }
  const Edges::Sides sides = options.sides == LANELIFE_SIDES_TOP_AND_BOTTOM
                                 ? Edges::Sides::top_and_bottom
                                 : Edges::Sides::left_and_right;
  const auto unshifted = [&](Edges edges) {
    if (options.shift != 0) refuse("shift", "0 for these edges", options.shift);
    return edges;
  };
  switch (options.edges) {
    case LANELIFE_EDGES_TORUS:
      return Edges::shifted_torus(sides, options.shift);
    case LANELIFE_EDGES_DEAD:
      return unshifted(Edges::dead());
    case LANELIFE_EDGES_KLEIN_BOTTLE:
      if (options.shift == 0) return Edges::klein_bottle(sides);
      if (options.shift == 1) return Edges::shifted_klein_bottle(sides);
      refuse("shift", "0 or 1 for a Klein bottle", options.shift);
    case LANELIFE_EDGES_CROSS_SURFACE:
      return unshifted(Edges::cross_surface());
    case LANELIFE_EDGES_SPHERE:
      return unshifted(Edges::sphere());
    default:
      refuse("edges", "a LANELIFE_EDGES_ constant", options.edges);
  }
}

Rule rule_of(const char* text) { return text == nullptr ? Rule() : Rule::parse(text); }

const LanelifeRules* own_rule(const LanelifeEngine* engine) {
  return engine == nullptr ? nullptr : &engine->own_rule;
}

}  // namespace
}  // namespace lanelife::capi

// GCC would not export C functions that were defined inside a namespace.
using namespace lanelife;        // NOLINT(google-build-using-namespace)
using namespace lanelife::capi;  // NOLINT(google-build-using-namespace)

LanelifeStatus lanelife_engine_create(const LanelifeEngineOptions* options,
                                      LanelifeEngine** engine) {
  return create(engine, "engine", [&] {
    const LanelifeEngineOptions given = read_options(options, first_engine_options);
    return EngineOptions{.rule = rule_of(given.rule),
                         .edges = edges_of(given),
                         .kernel = given.kernel == nullptr ? "" : given.kernel,
                         .threads = threads_of(given),
                         .max_memory = given.max_memory,
                         .skip_idle = given.no_skip == 0,
                         .parallel_for = parallel_for_of(given)};
  });
}

void lanelife_engine_destroy(LanelifeEngine* engine) { delete engine; }

LanelifeStatus lanelife_engine_rule(const LanelifeEngine* engine, const char** rule) {
  return status_of([&] { non_null(rule, "rule") = non_null(engine, "engine").rule.c_str(); });
}

LanelifeStatus lanelife_engine_kernel(const LanelifeEngine* engine, const char** name) {
  return status_of([&] { non_null(name, "name") = non_null(engine, "engine").kernel.c_str(); });
}

LanelifeStatus lanelife_step(LanelifeEngine* engine, LanelifeBoard* board, uint64_t generations,
                             const LanelifeCallOptions* options) {
  return status_of([&] {
    CallbackAdapter progress(options);
    Engine& stepper = non_null(engine, "engine").boards;
    stepper.step(non_null(board, "board").view, generations, {progress.listener()});
    return progress.status();
  });
}

LanelifeStatus lanelife_settle(LanelifeEngine* engine, LanelifeBoard* board, uint64_t max_steps,
                               const LanelifeCallOptions* options, LanelifeCycle* cycle) {
  return status_of([&] {
    CallbackAdapter progress(options);
    LanelifeCycle& result = non_null(cycle, "cycle");
    const std::optional<Cycle> found =
        settle(non_null(engine, "engine").boards, non_null(board, "board").view,
               {max_steps, progress.listener()});
    if (progress.status() == LANELIFE_OK) result = cycle_of(found);
    return progress.status();
  });
}

LanelifeStatus lanelife_rules_create(const char* const* texts, size_t count,
                                     LanelifeRules** rules) {
  return create(rules, "rules", [&] {
    if (texts == nullptr && count != 0) throw_null("texts");
    std::vector<Rule> list;
    for (std::size_t i = 0; i < count; ++i) {
      try {
        list.push_back(rule_of(texts[i]));
      } catch (const Error& error) {
        throw Error(error.code(), "texts[" + std::to_string(i) + "]: " + error.what());
      }
    }
    return list;
  });
}

void lanelife_rules_destroy(LanelifeRules* rules) { delete rules; }

LanelifeStatus lanelife_step_batch(LanelifeEngine* engine, LanelifeBatch* batch,
                                   uint64_t generations, const LanelifeCallOptions* options) {
  return lanelife_step_batch_with_rules(engine, batch, own_rule(engine), generations, options);
}

LanelifeStatus lanelife_step_batch_with_rules(LanelifeEngine* engine, LanelifeBatch* batch,
                                              const LanelifeRules* rules, uint64_t generations,
                                              const LanelifeCallOptions* options) {
  return status_of([&] {
    CallbackAdapter progress(options);
    BatchEngine& stepper = non_null(engine, "engine").batches;
    stepper.step(non_null(batch, "batch").view, non_null(rules, "rules").list, generations,
                 {progress.listener<std::size_t>()});
    return progress.status();
  });
}

LanelifeStatus lanelife_settle_batch(LanelifeEngine* engine, LanelifeBatch* batch,
                                     uint64_t max_steps, const LanelifeCallOptions* options,
                                     LanelifeCycle* cycles, size_t capacity) {
  return lanelife_settle_batch_with_rules(engine, batch, own_rule(engine), max_steps, options,
                                          cycles, capacity);
}

LanelifeStatus lanelife_settle_batch_with_rules(LanelifeEngine* engine, LanelifeBatch* batch,
                                                const LanelifeRules* rules, uint64_t max_steps,
                                                const LanelifeCallOptions* options,
                                                LanelifeCycle* cycles, size_t capacity) {
  return status_of([&] {
    CallbackAdapter progress(options);
    BatchEngine& stepper = non_null(engine, "engine").batches;
    const BatchView boards = non_null(batch, "batch").view;
    if (cycles == nullptr) throw_null("cycles");
    if (capacity < boards.count()) {
      refuse("capacity", "at least the batch's " + std::to_string(boards.count()),
             static_cast<std::int64_t>(capacity));
    }
    const auto found = stepper.settle(boards, non_null(rules, "rules").list, max_steps,
                                      {progress.listener<std::size_t>()});
    std::transform(found.begin(), found.end(), cycles, cycle_of);
    return progress.status();
  });
}
