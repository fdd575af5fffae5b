// Runs a workload on each kind of implementation: the engine, a plugin and Golly.
#include <algorithm>
#include <sstream>
#include <system_error>
#include <utility>

#include <lanelife/engine.hpp>
#include <lanelife/io.hpp>

#include "bench/measure/measurement.hpp"
#include "bench/workloads/suite.hpp"
#include "engine/dispatch.hpp"
#include "tools/common/host.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::bench {
namespace {

double time_calls(const Workload& work, auto call) {
  const std::int64_t calls = work.calls();
  return seconds_of([&] {
    for (std::int64_t i = 0; i < calls; ++i) call();
  });
}

class EngineDriver : public Driver {
 public:
  explicit EngineDriver(const Workload& work)
      : work_(work),
        engine_({.rule = work.rule(),
                 .edges = work.edges,
                 .kernel = work.implementation.name,
                 .threads = work.threads,
                 .skip_idle = work.skip_idle}),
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
    words_.resize(stride * work_.size.height + 8);
    // Start 16 bytes into a cache line, as a large vector does, and not wherever a small one
    // happens to.
    const std::size_t offset = (16 - reinterpret_cast<std::uintptr_t>(words_.data())) % 64 / 8;
    return {words_.data() + offset, work_.size, stride};
  }

  Workload work_;
  Engine engine_;
  std::optional<Board> board_;
  std::vector<std::uint64_t> words_;
  BoardView view_;
};

class PluginDriver : public Driver {
 public:
  PluginDriver(const verify::Plugin& plugin, const Workload& work)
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

/// Runs a command, or gives nothing if its program is not installed.
std::optional<process::Outcome> run_if_installed(const process::TemporaryFolder& folder,
                                                 const std::vector<std::string>& command) {
  try {
    return folder.run(command);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    return std::nullopt;
  }
}

/// bgolly prints "seconds generation" once it has loaded the file, and again after each step.
double golly_stepping_seconds(const std::string& output) {
  std::vector<double> stamps;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (double seconds = 0; std::istringstream(line) >> seconds) stamps.push_back(seconds);
  }
  if (stamps.size() < 2) throw std::runtime_error("bgolly printed no times");
  return stamps.back() - stamps.front();
}

class GollyDriver : public Driver {
 public:
  explicit GollyDriver(const Workload& work)
      : bounds_{work.size, work.edges}, generations_(work.generations * work.calls()) {}

  void load(const Fill& fill) override {
    Board start(bounds_.size);
    fill(start);
    io::save(input_, {.cells = CellSet(start, bounds_.box().corner()), .bounds = bounds_});
  }

  double run() override {
    const std::optional<process::Outcome> outcome = run_if_installed(
        temporary_, {"bgolly", "--benchmark", "--quiet", "--stepsize", "1", "--generation",
                     std::to_string(generations_), "--output", output_.string(), input_.string()});
    if (!outcome) throw Skipped("bgolly is not installed");
    if (outcome->status != 0) {
      throw std::runtime_error("bgolly exited with status " + std::to_string(outcome->status));
    }
    return golly_stepping_seconds(outcome->out);
  }

  // bgolly writes no position, so this relies on the live cells reaching all four sides of the
  // board.
  ConstBoardView cells() override {
    return result_.emplace(io::load(output_).cells.to_board(bounds_.box()));
  }

 private:
  Bounds bounds_;
  std::int64_t generations_;
  process::TemporaryFolder temporary_;
  std::filesystem::path input_ = temporary_.path() / "start.rle";
  std::filesystem::path output_ = temporary_.path() / "end.rle";
  std::optional<Board> result_;
};

}  // namespace

std::optional<double> command_seconds(const process::TemporaryFolder& folder,
                                      const std::vector<std::string>& words,
                                      const std::string& answer) {
  std::optional<process::Outcome> outcome;
  const double seconds = seconds_of([&] { outcome = run_if_installed(folder, words); });
  if (!outcome) return std::nullopt;
  if (words.front() == "bgolly") std::erase(outcome->out, ',');  // It groups its digits.
  if (outcome->status != 0 || outcome->out.find(answer) == std::string::npos) {
    throw std::runtime_error(words.front() + " did not report the known population");
  }
  return seconds;
}

double lanelife_seconds(const process::TemporaryFolder& folder, std::vector<std::string> arguments,
                        const std::string& answer) {
  const std::filesystem::path own = cli::program_path();
  arguments.insert(arguments.begin(), (own.parent_path() / "lanelife" += own.extension()).string());
  if (const auto seconds = command_seconds(folder, arguments, answer)) return *seconds;
  throw Skipped("lanelife is not beside lanelife-bench");
}

Implementation kernel_implementation(std::string_view name) {
  std::optional<GateLimit> limit;
  if (std::ranges::count(fast_kernels(), name) != 0) limit = {std::string(name)};
  return {.name = std::string(name),
          .make_driver = [](const Workload& work) { return std::make_unique<EngineDriver>(work); },
          .gate_limit = limit};
}

Implementation plugin_implementation(const verify::Plugin& plugin) {
  const auto make_driver = [plugin](const Workload& work) {
    if (const auto reason = verify::why_it_cannot_run(plugin))
      throw Skipped("the plugin " + *reason);
    if (!plugin.supports(work.size)) throw Skipped("the plugin does not support this size");
    return std::make_unique<PluginDriver>(plugin, work);
  };
  std::optional<GateLimit> limit;
  for (const std::string& kernel : fast_kernels()) {
    const bool is_as_wide =
        std::cmp_equal(64 * engine::choose_kernel(kernel).kernel->lanes, plugin.word_bits());
    if (is_as_wide && plugin.gates_per_word() > 0) limit = {kernel, plugin.gates_per_word()};
  }
  return {std::string(plugin_name), make_driver, limit, /*boards=*/3};
}

Implementation golly_implementation() {
  return {.name = "bgolly",
          .make_driver = [](const Workload& work) { return std::make_unique<GollyDriver>(work); }};
}

}  // namespace lanelife::bench
