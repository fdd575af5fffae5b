#include "bench/stepper.hpp"

#include <algorithm>
#include <optional>

#include <lanelife/engine.hpp>

#include "bench/stopwatch.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::bench {
namespace {

double time_calls(const Workload& work, auto call) {
  const std::int64_t calls = work.calls();
  return seconds_of([&] {
    for (std::int64_t i = 0; i < calls; ++i) call();
  });
}

class EngineStepper : public Stepper {
 public:
  explicit EngineStepper(const Workload& work)
      : work_(work),
        engine_({.rule = work.rule(),
                 .edges = work.edges,
                 .kernel = work.subject.name,
                 .threads = work.threads,
                 .skip_idle = false}),
        view_(allocate()) {}

  void load(const Fill& fill) override { fill(view_); }
  double run() override {
    return time_calls(work_, [&] { engine_.step(view_, work_.generations); });
  }
  ConstBoardView cells() override { return view_; }

 private:
  BoardView allocate() {
    if (!work_.callers_memory) return board_.emplace(work_.size).view();
    const std::size_t stride = words_per_row(work_.size.width);
    words_.resize(stride * work_.size.height);
    return {words_.data(), work_.size, stride};
  }

  Workload work_;
  Engine engine_;
  std::optional<Board> board_;
  std::vector<std::uint64_t> words_;
  BoardView view_;
};

class PluginStepper : public Stepper {
 public:
  PluginStepper(const verify::Plugin& plugin, const Workload& work)
      : work_(work), start_(work.size), board_(plugin, start_) {}

  void load(const Fill& fill) override {
    fill(start_);
    board_.assign(start_);
  }
  double run() override {
    return time_calls(work_, [&] { board_.step(work_.generations); });
  }
  ConstBoardView cells() override { return board_.view(); }

 private:
  Workload work_;
  Board start_;
  verify::PluginBoard board_;
};

}  // namespace

Subject kernel_subject(std::string_view name) {
  return {.name = std::string(name),
          .make = [](const Workload& work) { return std::make_unique<EngineStepper>(work); },
          .has_gate_limit = std::ranges::count(fast_kernels(), name) != 0};
}

Subject plugin_subject(const verify::Plugin& plugin) {
  const auto make = [plugin](const Workload& work) {
    if (!plugin.supports(work.size)) throw Skipped("the plugin does not support this size");
    return std::make_unique<PluginStepper>(plugin, work);
  };
  return {.name = std::string(plugin_name), .make = make, .boards = 3};
}

}  // namespace lanelife::bench
