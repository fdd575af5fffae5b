#include "tools/compare/plugin_host.hpp"

#include <chrono>
#include <memory>

#include <fmt/core.h>

#include <lanelife/io.hpp>
#include <lanelife/soup.hpp>

#include "tools/common/console.hpp"
#include "tools/common/values.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::compare {
namespace {

using cli::ExitStatus;

struct HostArguments {
  std::filesystem::path plugin;
  SoupOptions soup{};
  Size size{};
  std::uint64_t steps = 0;
  std::optional<std::filesystem::path> output{};
};

ExitStatus list_kernels(const HostArguments& arguments) {
  verify::Plugin::load(arguments.plugin);
  cli::print(R"([{"name": ")" + plugin_kernel + R"(", "supported": true}])" + "\n");
  return ExitStatus::done;
}

ExitStatus step_plugin(const HostArguments& arguments) {
  const verify::Plugin plugin = verify::Plugin::load(arguments.plugin);
  if (!plugin.supports(arguments.size)) {
    cli::report(plugin.name() + " does not support " + to_string(arguments.size));
    return ExitStatus::undecided;
  }
  verify::PluginBoard board(plugin, soup(arguments.size, arguments.soup));

  const auto start = std::chrono::steady_clock::now();
  board.step(arguments.steps);
  const std::chrono::duration<double> stepping = std::chrono::steady_clock::now() - start;

  if (arguments.output) {
    const Bounds bounds{arguments.size, Edges::torus()};
    io::save(*arguments.output,
             {.cells = CellSet(Board(board.view()), bounds.box().corner()), .bounds = bounds});
  }
  // On a line of its own, whatever the plugin has printed.
  cli::print(fmt::format("\n{{\"seconds\": {}}}\n", stepping.count()));
  return ExitStatus::done;
}

}  // namespace

Argv plugin_host_command(const std::filesystem::path& plugin) {
  return {std::filesystem::read_symlink("/proc/self/exe"), std::string(plugin_host_flag), plugin};
}

cli::Program plugin_host(const std::filesystem::path& plugin) {
  const auto arguments = std::make_shared<HostArguments>(HostArguments{plugin});
  using cli::store;
  const auto ignore = [](const std::string&) {};
  const cli::Option json{"--json", "", "", ignore};
  // Those that Side::run() passes. The plugin stands in for whichever kernel is named.
  const std::vector<cli::Option> options{
      {"--soup", "DENSITY", "", store(arguments->soup.density, cli::parse_density)},
      {"--seed", "N", "", store(arguments->soup.seed, cli::parse_count)},
      {"--size", "WxH", "", store(arguments->size, cli::parse_size)},
      {"--steps", "N", "", store(arguments->steps, cli::parse_count)},
      {"-o", "FILE", "", store(arguments->output, cli::parse_path)},
      {"--kernel", "NAME", "", ignore},
      {"--threads", "N", "", ignore},
      json};
  return {.name = "plugin host",
          .summary = "Runs a plugin for lanelife-compare",
          .commands = {{"kernels", "", {""}, {json}, [=] { return list_kernels(*arguments); }},
                       {"run", "", {""}, options, [=] { return step_plugin(*arguments); }}}};
}

}  // namespace lanelife::compare
