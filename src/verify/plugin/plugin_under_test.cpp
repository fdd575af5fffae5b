// Runs a case on a plugin, through each of its entry points.
#include <memory>

#include "verify/run/kernel_under_test.hpp"

namespace lanelife::verify {
namespace {

/// The two buffers of a call to a plugin.
class PluginCall {
 public:
  PluginCall(const Plugin& plugin, system::GuardedPool& pool, const Case& call)
      : plugin_(plugin),
        call_(call),
        setup_(Setup::parse(call.setup)),
        first_(pool, call.input.size(), setup_, plugin.descriptor().alignment, 0),
        second_(pool, call.input.size(), setup_, plugin.descriptor().alignment, 1) {
    first_.assign(call.input, Tails::zero);
  }

  [[nodiscard]] std::optional<Fault> step(const Board& expected) const {
    // Only a read-only input catches a write that is undone. But that is a crash, which says less
    // than the comparison below, so the other half of the cases leave it writable.
    if (setup_.at_start != 0) first_.make_read_only();
    const BoardView in = first_.view();
    plugin_.entry()(in.data(), second_.view().data(), in.width(), in.height(), in.stride());
    if (first_.inspect(Tails::zero, call_.input)) {
      return Fault{"wrote to its input", Board(ConstBoardView(second_.view()))};
    }
    return second_.inspect(Tails::zero, expected);
  }

  [[nodiscard]] std::optional<Fault> step_many(const Board& expected) const {
    const BoardView cells = first_.view();
    plugin_.descriptor().step_many(cells.data(), second_.view().data(), cells.width(),
                                   cells.height(), cells.stride(), call_.generations);
    std::optional<Fault> fault = first_.inspect(Tails::zero, expected);
    if (const auto stray = second_.stray_write(); stray && !fault) {
      fault = Fault{*stray + ", in the spare buffer", Board(ConstBoardView(cells))};
    }
    if (fault) fault->cause += " (step_many)";
    return fault;
  }

 private:
  const Plugin& plugin_;
  const Case& call_;
  Setup setup_;
  GuardedBoard first_;
  GuardedBoard second_;
};

std::optional<Fault> run_plugin(const Plugin& plugin,
                                const std::shared_ptr<system::GuardedPool>& pool, const Case& call,
                                const Board& expected) {
  if (call.generations == 1) {
    if (auto fault = PluginCall(plugin, *pool, call).step(expected)) return fault;
  }
  if (plugin.descriptor().step_many == nullptr) return std::nullopt;
  return PluginCall(plugin, *pool, call).step_many(expected);
}

}  // namespace

KernelUnderTest plugin_under_test(const Plugin& plugin) {
  const auto supports = [plugin](const Case& call) {
    const bool has_entry =
        call.generations == 1 || (call.generations > 1 && plugin.descriptor().step_many != nullptr);
    return has_entry && call.rule == Rule() && call.edges == Edges::torus() &&
           plugin.supports(call.input.size());
  };
  return {plugin.name(),
          std::bind_front(run_plugin, plugin, std::make_shared<system::GuardedPool>()), supports};
}

}  // namespace lanelife::verify
