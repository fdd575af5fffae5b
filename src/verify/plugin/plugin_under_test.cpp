// Runs a case on a plugin, through each of its entry points.
#include <memory>

#include "verify/run/kernel_under_test.hpp"

namespace lanelife::verify {
namespace {

/// The two buffers of a call to a plugin, with the case's input in the first.
struct PluginBuffers {
  PluginBuffers(const Plugin& plugin, system::GuardedPool& pool, const Case& call)
      : setup(Setup::parse(call.setup)),
        first(pool, call.input.size(), setup, plugin.descriptor().alignment, 0),
        second(pool, call.input.size(), setup, plugin.descriptor().alignment, 1) {
    first.assign(call.input, Tails::zero);
  }

  Setup setup;
  GuardedBoard first;
  GuardedBoard second;
};

std::optional<Fault> run_plugin(const Plugin& plugin,
                                const std::shared_ptr<system::GuardedPool>& pool, const Case& call,
                                const Board& expected) {
  const auto [width, height] = call.input.size();
  if (call.generations == 1) {
    const auto [setup, in, out] = PluginBuffers(plugin, *pool, call);
    // Only a read-only input catches a write that is undone. But that is a crash, which says less
    // than the comparison below, so the other half of the cases leave it writable.
    if (setup.at_start != 0) in.make_read_only();
    plugin.entry()(in.view().data(), out.view().data(), width, height, in.view().stride());
    if (in.inspect(Tails::zero, call.input)) {
      return Fault{"wrote to its input", Board(ConstBoardView(out.view()))};
    }
    if (auto fault = out.inspect(Tails::zero, expected)) return fault;
  }
  const auto step_many = plugin.descriptor().step_many;
  if (step_many == nullptr) return std::nullopt;
  const auto [setup, cells, spare] = PluginBuffers(plugin, *pool, call);
  step_many(cells.view().data(), spare.view().data(), width, height, cells.view().stride(),
            call.generations);
  std::optional<Fault> fault = cells.inspect(Tails::zero, expected);
  if (const auto stray = spare.stray_write(); stray && !fault) {
    fault = Fault{*stray + ", in the spare buffer", Board(ConstBoardView(cells.view()))};
  }
  if (fault) fault->cause += " (step_many)";
  return fault;
}

}  // namespace

KernelUnderTest plugin_under_test(const Plugin& plugin) {
  const auto supports = [plugin](const Case& call) {
    const bool has_entry =
        call.generations == 1 || (call.generations > 1 && plugin.descriptor().step_many != nullptr);
    return has_entry && call.rule == Rule() && call.edges == Edges::torus() &&
           plugin.supports(call.input.size()) && !Setup::parse(call.setup).is_world();
  };
  return {plugin.name(),
          std::bind_front(run_plugin, plugin, std::make_shared<system::GuardedPool>()), supports};
}

}  // namespace lanelife::verify
