#include "tools/compare/plugin_host.hpp"

#include <chrono>
#include <memory>

#include <fmt/core.h>

#include "tools/cli/world.hpp"
#include "tools/common/console.hpp"
#include "tools/common/values.hpp"
#include "tools/compare/plan.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::compare {
namespace {

using cli::ExitStatus;

struct HostArguments {
  std::filesystem::path plugin;
  cli::WorldArguments world{};
  std::uint64_t steps = 0;
  std::optional<std::filesystem::path> output{};
  bool json = false;
};

ExitStatus list_kernels(const HostArguments& arguments) {
  verify::Plugin::load(arguments.plugin);
  cli::print(R"([{"name": ")" + plugin_kernel + R"(", "supported": true}])" + "\n");
  return ExitStatus::done;
}

ExitStatus run(const HostArguments& arguments) {
  const verify::Plugin plugin = verify::Plugin::load(arguments.plugin);
  io::Pattern pattern = cli::read_input(arguments.world);
  const Box box = pattern.bounds.box();
  if (!plugin.supports(box.size())) {
    cli::report(plugin.name() + " does not support " + to_string(box.size()));
    return ExitStatus::undecided;
  }
  const Board cells = std::move(pattern.cells).to_board(box);
  verify::PluginBoard board(plugin, cells);

  const auto start = std::chrono::steady_clock::now();
  board.step(arguments.steps);
  const std::chrono::duration<double> stepping = std::chrono::steady_clock::now() - start;

  if (arguments.output) {
    pattern.cells = CellSet(Board(board.view()), box.corner());
    io::save(*arguments.output, pattern);
  }
  // On a line of its own, whatever the plugin has printed.
  cli::print(fmt::format("\n{{\"seconds\": {}}}\n", stepping.count()));
  return ExitStatus::done;
}

}  // namespace

Words plugin_host_command(const std::filesystem::path& plugin) {
  return {std::filesystem::read_symlink("/proc/self/exe"), std::string(plugin_host_flag), plugin};
}

cli::Program plugin_host(const std::filesystem::path& plugin) {
  const auto arguments = std::make_shared<HostArguments>(HostArguments{plugin});
  const cli::Option json = cli::flag("--json", "Always on", arguments->json);
  std::vector<cli::Option> options = cli::with_world_options(
      arguments->world, {{"--steps", "N", "", cli::store(arguments->steps, cli::parse_count)},
                         cli::output_option(arguments->output),
                         json});
  for (cli::Option& option : options) {
    // The plugin stands in for whichever kernel is named.
    if (option.names == "--kernel") option.accept = [](const std::string&) {};
  }
  return {.name = "plugin host",
          .summary = "Runs a plugin for lanelife-compare",
          .commands = {{"kernels", "", {""}, {json}, [=] { return list_kernels(*arguments); }},
                       {"run", "", {""}, options, [=] { return run(*arguments); }}}};
}

}  // namespace lanelife::compare
