// Stepping and settling packed boards in place.
#include <algorithm>
#include <numeric>
#include <span>

#include <lanelife/bytes.hpp>
#include <lanelife/edit.hpp>
#include <lanelife/settle.hpp>

#include "python/binding.hpp"
#include "runtime/progress.hpp"

namespace lanelife::python {
namespace {

EngineOptions engine_options(const RuleString& rule, const Settings& settings) {
  auto options = options_of<EngineOptions>(settings);
  options.rule = rule.rule;
  options.edges = bounds_of(rule).edges;
  return options;
}

/// An Engine for one board, or a BatchEngine for a batch.
class Stepper {
 public:
  /// With `own_rules` it is for a batch. They are one for each board, or else none.
  Stepper(const Words& words, const std::string& rule_string, const std::optional<Lines>& own_rules,
          const Settings& settings)
      : Stepper(words, RuleString::parse(rule_string), own_rules, settings) {}

  void step(std::uint64_t generations, nb::handle on_progress) {
    if (on_progress.is_none() && is_brief(generations)) {
      advance(generations, {});
      done_ = generations;
      return;
    }
    interruptibly(on_progress, [&](const auto& go_on) {
      advance(generations, [&](std::uint64_t done) { return go_on(done_ = done); });
    });
  }

  /// Works on a copy in which the longest runs come first, so that those still going lie together.
  void step_each(const Array<const std::uint64_t, 1>& generations, nb::handle on_progress) {
    const std::size_t count = boards_.count();
    require(batch_engine_ && generations.size() == count);
    interruptibly(on_progress, [&](const auto& go_on) {
      std::vector<std::size_t> order(count);
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, std::greater{},
                               [&](std::size_t i) { return generations(i); });
      Batch sorted(boards_.size(), count);
      std::vector<Rule> rules = rules_;
      for (std::size_t i = 0; i < count; ++i) {
        paste(boards_[order[i]], sorted[i]);
        if (rules.size() > 1) rules[i] = rules_[order[i]];
      }
      const std::function<bool(std::uint64_t)> listener = go_on;
      runtime::Progress progress(listener);
      std::uint64_t reached = 0;
      for (std::size_t going = count; going > 0 && progress.poll(count - going);) {
        const std::uint64_t next = generations(order[going - 1]);
        batch_engine_->step(sorted.slice(0, going),
                            std::span(rules).first(std::min(going, rules.size())), next - reached,
                            {[&](std::size_t /*done*/) { return progress.poll(count - going); }});
        reached = next;
        while (going > 0 && generations(order[going - 1]) == reached) --going;
      }
      for (std::size_t i = 0; i < count; ++i) paste(sorted[i], boards_[order[i]]);
      progress.report(count);
    });
  }

  void settle(std::uint64_t max_steps, const Array<std::int64_t, 2>& results,
              nb::handle on_progress) {
    require(results.shape(0) == 2 && results.shape(1) == boards_.count());
    std::vector<std::optional<Cycle>> cycles;
    interruptibly(on_progress, [&](const auto& go_on) {
      if (batch_engine_) {
        cycles = batch_engine_->settle(boards_, rules_, max_steps, {.on_progress = go_on});
      } else {
        const SettleOptions options{.max_steps = max_steps, .on_progress = go_on};
        cycles.push_back(lanelife::settle(*engine_, boards_[0], options));
      }
    });
    for (std::size_t i = 0; i < cycles.size(); ++i) {
      results(0, i) = cycles[i] ? static_cast<std::int64_t>(cycles[i]->transient) : -1;
      results(1, i) = cycles[i] ? static_cast<std::int64_t>(cycles[i]->period) : -1;
    }
  }

  [[nodiscard]] std::uint64_t done() const { return done_; }
  std::uint64_t take_done() { return std::exchange(done_, 0); }

 private:
  Stepper(const Words& words, const RuleString& rule, const std::optional<Lines>& own_rules,
          const Settings& settings)
      : words_(words), boards_(boards_in(words, bounds_of(rule).size.width)) {
    const EngineOptions options = engine_options(rule, settings);
    if (!own_rules) {
      require(boards_.count() == 1);
      engine_.emplace(options);
      return;
    }
    batch_engine_.emplace(options);
    for (const std::string& text : *own_rules) rules_.push_back(Rule::parse(text));
    if (rules_.empty()) rules_.push_back(rule.rule);
  }

  /// Whether a call takes some microseconds at most, and so is not worth releasing the GIL for.
  [[nodiscard]] bool is_brief(std::uint64_t generations) const {
    constexpr std::uint64_t most_words = 8192;
    return generations <= most_words / (words_.size() + 1);
  }

  void advance(std::uint64_t generations, const std::function<bool(std::uint64_t)>& go_on) {
    if (batch_engine_) {
      batch_engine_->step(boards_, rules_, generations, {go_on});
    } else {
      engine_->step(boards_[0], generations, {go_on});
    }
  }

  Words words_;  ///< Keeps the boards' memory alive.
  BatchView boards_;
  std::optional<Engine> engine_;
  std::optional<BatchEngine> batch_engine_;
  std::vector<Rule> rules_;  ///< Of a batch: one for all, or one for each board.
  std::uint64_t done_ = 0;
};

template <class... Access>
using OneByteCells = nb::ndarray<Access..., nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// Packs, steps and unpacks one board. As three calls, with an array of words between them, a
/// generation of 1024x1024 takes a quarter longer.
void step_bytes(const OneByteCells<nb::ro>& cells, const OneByteCells<>& result,
                const std::string& rule_string, std::uint64_t generations, const Settings& settings,
                nb::handle on_progress) {
  const RuleString rule = RuleString::parse(rule_string);
  const Size size = bounds_of(rule).size;
  Engine engine(engine_options(rule, settings));
  interruptibly(on_progress, [&](const auto& go_on) {
    Board board(size);
    pack_bytes({static_cast<const std::uint8_t*>(cells.data()), cells.nbytes()}, size.width, board);
    engine.step(board, generations, {go_on});
    unpack_bytes(board, {static_cast<std::uint8_t*>(result.data()), result.nbytes()}, size.width);
  });
}

}  // namespace

void define_stepper(nb::module_& module) {
  module.def("step_bytes", step_bytes, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none());
  nb::class_<Stepper>(module, "Stepper")
      .def(nb::init<const Words&, const std::string&, const std::optional<Lines>&,
                    const Settings&>(),
           nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("step", &Stepper::step, nb::arg(), nb::arg().none())
      .def("step_each", &Stepper::step_each, nb::arg(), nb::arg().none())
      .def("settle", &Stepper::settle, nb::arg(), nb::arg(), nb::arg().none())
      .def("take_done", &Stepper::take_done)
      .def_prop_ro("done", &Stepper::done);
}

}  // namespace lanelife::python
