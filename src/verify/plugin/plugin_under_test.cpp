// Runs a case on a plugin, through each of its entry points.
#include <algorithm>
#include <memory>

#include <lanelife/engine.hpp>
#include <lanelife/error.hpp>

#include "verify/plugin/plugin_board.hpp"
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

/// One generation a call, from each buffer to the other in turn, as a caller would.
std::optional<Fault> run_single_steps(const Plugin& plugin, system::GuardedPool& pool,
                                      const Case& call, const Board& expected) {
  const auto [width, height] = call.input.size();
  const PluginBuffers buffers(plugin, pool, call);
  const GuardedBoard* in = &buffers.first;
  const GuardedBoard* out = &buffers.second;
  for (std::uint64_t done = 0; done < call.generations; ++done, std::swap(in, out)) {
    plugin.entry()(in->view().data(), out->view().data(), width, height, in->view().stride());
  }
  if (const auto stray = out->stray_write())
    return Fault{*stray, Board(ConstBoardView(in->view()))};
  return in->inspect(Tails::zero, expected);
}

/// Life on a torus, one generation a call: the path that require_sound_quick_oracle() checks.
void step_with_portable(BoardView board, const Rule& /*life*/, const Edges& /*torus*/) {
  thread_local Engine engine({.kernel = "portable", .skip_idle = false});
  engine.step(board);
}

std::optional<Fault> run_plugin(const Plugin& plugin,
                                const std::shared_ptr<system::GuardedPool>& pool, const Case& call,
                                const Board& expected) {
  const auto [width, height] = call.input.size();
  const std::uint64_t call_length = Setup::parse(call.setup).call_length;
  if (call_length == 1 && call.generations > 1)
    return run_single_steps(plugin, *pool, call, expected);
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
  for (std::uint64_t left = call.generations; left > 0;) {
    const std::uint64_t now = call_length == 0 ? left : std::min(left, call_length);
    step_many(cells.view().data(), spare.view().data(), width, height, cells.view().stride(), now);
    left -= now;
  }
  std::optional<Fault> fault = cells.inspect(Tails::zero, expected);
  if (const auto stray = spare.stray_write(); stray && !fault) {
    fault = Fault{*stray + ", in the spare buffer", Board(ConstBoardView(cells.view()))};
  }
  if (fault) fault->cause += " (step_many)";
  return fault;
}

}  // namespace

KernelUnderTest plugin_under_test(const Plugin& plugin) {
  if (const auto reason = why_it_cannot_run(plugin))
    return {.name = plugin.name(), .skip_reason = *reason};
  const auto supports = [plugin](const Case& call) {
    const Setup setup = Setup::parse(call.setup);
    const bool has_entry =
        call.generations == 1 || setup.call_length == 1 || plugin.descriptor().step_many != nullptr;
    return has_entry && call.generations > 0 && call.rule == Rule() &&
           call.edges == Edges::torus() && plugin.supports(call.input.size()) && !setup.is_world();
  };
  return {.name = plugin.name(),
          .run = std::bind_front(run_plugin, plugin, std::make_shared<system::GuardedPool>()),
          .supports = supports,
          .quick_oracle = step_with_portable};
}

void require_sound_quick_oracle() {
  const auto run = [](const Case& call, const Board& expected) -> std::optional<Fault> {
    Board board = call.input;
    for (std::uint64_t i = 0; i < call.generations; ++i) step_with_portable(board, {}, {});
    if (first_difference(board, expected)) return Fault{"differs"};
    return std::nullopt;
  };
  const KernelUnderTest oracle{.name = "portable", .run = run, .max_updates = 200'000};
  const Capabilities single_steps{
      .common = {Dynamics{}}, .engine = false, .many_generations = false};
  static const Verdict verdict =
      check_all({oracle}, single_steps, {{.share = 0.05}}).front().verdict;
  if (verdict != Verdict::passed) {
    throw Error(
        ErrorCode::unsupported,
        "no plugin can be checked, since this lanelife's own portable kernel differs from scalar");
  }
}

}  // namespace lanelife::verify
