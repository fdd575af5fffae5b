#include "verify/subject.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include <lanelife/soup.hpp>

#include "engine/step.hpp"
#include "engine/world.hpp"
#include "verify/batches.hpp"
#include "verify/guarded_board.hpp"

namespace lanelife::verify {
namespace {

constexpr std::uint64_t max_reference_updates = 8192;

using Pool = std::shared_ptr<system::GuardedPool>;

/// The first thing wrong with a board that a kernel has written.
std::optional<Fault> inspect(const GuardedBoard& board, Tails tails, const Board& expected) {
  Board actual{ConstBoardView(board.view())};
  std::optional<std::string> cause = board.stray_write();
  if (!cause) cause = board.wrong_tail(tails);
  if (const auto cell = first_difference(actual, expected); cell && !cause) {
    cause = "cell " + to_string(*cell) +
            (actual.get(*cell) ? " is alive and should be dead" : " is dead and should be alive");
  }
  if (!cause) return std::nullopt;
  return Fault{*cause, std::move(actual)};
}

/// As a Universe is stepped: what one call learns about the cells is kept for the next.
void step_in_calls(engine::Workshop& workshop, BoardView board, std::uint64_t generations,
                   std::uint64_t length) {
  engine::World world(workshop, board, generations);
  while (world.age() < generations) world.advance(std::min(length, generations - world.age()));
  world.write_back();
}

std::optional<Fault> run_engine(const engine::KernelEntry& entry, const Pool& pool,
                                const Case& call, const Board& expected) {
  const Setup setup = Setup::parse(call.setup);
  if (setup.batch != 0) return run_batch(entry, *pool, call, expected);
  engine::Workshop workshop(
      {.rule = call.rule, .edges = call.edges, .threads = static_cast<int>(setup.threads)}, entry,
      engine::all_tunings()[setup.tuning]);
  if (setup.reused != 0) {  // Leaves stale cells in the working memory, which starts as zeros.
    Board other = soup(call.input.size());
    engine::step(workshop, other, call.generations);
  }
  const GuardedBoard board(*pool, call.input.size(), setup);
  board.assign(call.input, Tails::noise);
  if (setup.call_length == 0) {
    engine::step(workshop, board.view(), call.generations);
  } else {
    step_in_calls(workshop, board.view(), call.generations, setup.call_length);
  }
  return inspect(board, Tails::noise, expected);
}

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
    // A comparison names the fault better, but only this sees a write that is undone.
    if (setup_.at_start != 0) first_.make_read_only();
    const BoardView in = first_.view();
    plugin_.entry()(in.data(), second_.view().data(), in.width(), in.height(), in.stride());
    if (inspect(first_, Tails::zero, call_.input)) {
      return Fault{"wrote to its input", Board(ConstBoardView(second_.view()))};
    }
    return inspect(second_, Tails::zero, expected);
  }

  [[nodiscard]] std::optional<Fault> step_many(const Board& expected) const {
    const BoardView cells = first_.view();
    plugin_.descriptor().step_many(cells.data(), second_.view().data(), cells.width(),
                                   cells.height(), cells.stride(), call_.generations);
    std::optional<Fault> fault = inspect(first_, Tails::zero, expected);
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

std::optional<Fault> run_plugin(const Plugin& plugin, const Pool& pool, const Case& call,
                                const Board& expected) {
  if (call.generations == 1) {
    if (auto fault = PluginCall(plugin, *pool, call).step(expected)) return fault;
  }
  if (plugin.descriptor().step_many == nullptr) return std::nullopt;
  return PluginCall(plugin, *pool, call).step_many(expected);
}

}  // namespace

Subject engine_subject(const engine::KernelEntry& entry) {
  Subject subject{std::string(entry.name),
                  std::bind_front(run_engine, entry, std::make_shared<system::GuardedPool>())};
  if (entry.reference != nullptr) subject.max_updates = max_reference_updates;
  if (entry.reference == subject.judge) subject.judge = reference::step_table;  // Not by itself.
  return subject;
}

Subject plugin_subject(const Plugin& plugin) {
  const auto supports = [plugin](const Case& call) {
    const bool has_entry =
        call.generations == 1 || (call.generations > 1 && plugin.descriptor().step_many != nullptr);
    return has_entry && call.rule == Rule() && call.edges == Edges::torus() &&
           plugin.supports(call.input.size());
  };
  return {plugin.name(),
          std::bind_front(run_plugin, plugin, std::make_shared<system::GuardedPool>()), supports};
}

std::optional<Point> first_difference(const Board& a, const Board& b) {
  for (std::int64_t y = 0; y < a.height(); ++y) {
    for (std::size_t word = 0; word < a.stride(); ++word) {
      const std::uint64_t difference = a.row(y)[word] ^ b.row(y)[word];
      if (difference != 0) return Point{word * 64 + std::countr_zero(difference), y};
    }
  }
  return std::nullopt;
}

}  // namespace lanelife::verify
