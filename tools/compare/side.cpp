#include "tools/compare/side.hpp"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <lanelife/bytes.hpp>
#include <lanelife/io.hpp>
#include <lanelife/soup.hpp>

#include "rule/bounds.hpp"
#include "system/machine.hpp"
#include "tools/common/console.hpp"
#include "tools/common/host.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::compare {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// Far more than the slowest reference needs. It ends a kernel that hangs.
constexpr std::chrono::minutes time_limit{5};

volatile std::sig_atomic_t interrupted = 0;

/// The last line that is not empty.
std::string last_line(std::string text) {
  text.erase(text.find_last_not_of(" \r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

/// How a program failed, with the last line that it wrote to standard error.
std::string describe_failure(const process::Outcome& outcome) {
  const std::string ending = outcome.status > 128 ? strsignal(outcome.status - 128)
                                                  : "status " + std::to_string(outcome.status);
  const std::string message = last_line(outcome.err);
  return message.empty() ? ending : ending + " (" + message + ")";
}

Board load_board(const fs::path& path) {
  io::Pattern pattern = io::load(path);
  const Box window = window_around(pattern.bounds, pattern.cells.bounding_box());
  return std::move(pattern.cells).to_board(window);
}

bool is_on_the_plane(const Workload& workload) {
  return workload.sparse && !workload.sparse->rle.empty();
}

/// The cells of every board in one row. They are bytes of 0 or 1, so the last line feed ends the
/// header.
Board load_batch(const fs::path& path) {
  const std::string file = process::read_file(path);
  const std::string_view cells = std::string_view(file).substr(file.rfind('\n') + 1);
  Board row({cells.size(), 1});
  pack_bytes({reinterpret_cast<const std::uint8_t*>(cells.data()), cells.size()}, cells.size(),
             row);
  return row;
}

bool is_plugin(const fs::path& file) {
  return file.extension() == ".so" || file.extension() == ".dylib" ||
         file.filename().string().find(".so.") != std::string::npos;
}

/// Returns the program. The repository is only read: neither its work tree nor its index changes.
/// Every revision must keep the CMake options, the target and the output path that are named here.
fs::path build_commit(const std::string& commit, const Workspace& workspace) {
  const fs::path folder = workspace.path() / commit;
  const fs::path source = folder / "source";
  const fs::path archive = folder / "source.tar";
  fs::path program = folder / "bin/lanelife";
  if (fs::exists(program)) return program;

  const auto step = [&](const Argv& argv) {
    const process::Outcome outcome = workspace.execute(argv);
    if (outcome.status == 0) return outcome.out;
    std::fputs((outcome.out + outcome.err).c_str(), stderr);
    cli::refuse("cannot build " + commit + ": " + argv.front() + " failed, as shown above");
  };
  cli::report("building " + commit);
  fs::create_directories(source);
  // In a subfolder, git would archive that folder alone.
  const std::string top = "./" + last_line(step({"git", "rev-parse", "--show-cdup"}));
  step({"git", "-C", top, "archive", "--output", archive, commit});
  step({"tar", "-xf", archive, "-C", source});
  step({"cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release",
        "-DLANELIFE_BUILD_TESTS=OFF", "-DLANELIFE_BUILD_BENCH=OFF"});
  step({"cmake", "--build", folder, "--target", "lanelife_program", "--parallel",
        std::to_string(system::usable_cores())});
  return program;
}

using cli::ExitStatus;

struct HostArguments {
  std::filesystem::path plugin;
  SoupOptions soup{};
  Size size{};
  std::uint64_t steps = 0;
  std::optional<std::filesystem::path> output{};
};

ExitStatus list_kernels(const HostArguments& arguments) {
  const bool runs = verify::Plugin::load(arguments.plugin).missing_instruction_sets().empty();
  cli::print(Json::array({{{"name", plugin_kernel}, {"supported", runs}}}).dump() + "\n");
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

Workspace::Workspace() {
  std::signal(SIGINT, [](int) { interrupted = 1; });
}

process::Outcome Workspace::execute(const Argv& argv, const process::RunOptions& options) const {
  process::Outcome outcome = run(argv, options);
  if (interrupted != 0) throw Interrupted{};
  return outcome;
}

KernelSupport Side::kernels(const Argv& wrapper) const {
  const process::Outcome outcome =
      workspace.execute(wrapper + command + Argv{"kernels", "--json"}, {.time_limit = time_limit});
  const std::string problem = label + ", " + file.string() + ", does not list its kernels: ";
  if (outcome.status != 0) cli::refuse(problem + describe_failure(outcome));
  try {
    KernelSupport kernels;
    for (const Json& kernel : Json::parse(outcome.out)) {
      kernels[kernel.at("name")] = kernel.at("supported");
    }
    return kernels;
  } catch (const Json::exception&) {
    cli::refuse(problem + "its answer is not that of `lanelife kernels --json`");
  }
}

std::string Side::run(const Workload& workload, const Argv& wrapper, const Argv& options) const {
  // A release has no other way to make short calls than the rows of --csv.
  const Argv kind = workload.batch != 0
                        ? Argv{"batch", "--json", "--count", std::to_string(workload.batch)}
                    : workload.call_length != 0
                        ? Argv{"run", "--csv", "--every", std::to_string(workload.call_length)}
                        : Argv{"run", "--json"};
  Argv start{"--soup", "0.5", "--seed", "1", "--size", to_string(workload.size)};
  if (is_on_the_plane(workload)) {
    start = {workspace.path() / "start.rle"};
    process::write_file(start.front(), std::string(workload.sparse->rle));
  }
  if (!workload.sparse) start = start + no_skip_flags;
  const Argv call{"--steps",   std::to_string(workload.generations),
                  "--kernel",  workload.kernel,
                  "--threads", "1"};
  const process::Outcome outcome = workspace.execute(
      wrapper + command + kind + start + call + options, {.time_limit = time_limit});
  if (outcome.status == 0) return outcome.out;
  // A plugin that declares no instruction sets may use one that valgrind lacks.
  if (!wrapper.empty() && outcome.status == 128 + SIGILL && command.size() > 1) {
    throw RunFailure(Verdict::skipped, "cannot run under " + wrapper.front());
  }
  const bool declined = outcome.status == static_cast<int>(cli::ExitStatus::undecided);
  throw RunFailure(declined ? Verdict::inconclusive : Verdict::failed,
                   label + " ended with " + describe_failure(outcome));
}

double Side::seconds(const Workload& workload) const {
  const auto start = std::chrono::steady_clock::now();
  const std::string output = run(workload);
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
  const Json summary = Json::parse(last_line(output), nullptr, false);
  if (workload.call_length != 0 && !summary.is_object()) return whole.count();  // It printed rows.
  const Json seconds = summary.is_object() ? summary.value("seconds", Json()) : Json();
  if (seconds.is_number() && seconds > 0) return seconds;
  throw RunFailure(Verdict::failed, label + " reported no time");
}

std::string Side::final_hash(const Workload& workload) const {
  const std::filesystem::path image =
      workspace.path() / (workload.batch != 0 ? "result.npy" : "result.pbm");
  std::filesystem::remove(image);
  run(workload, {}, {"-o", image});
  try {
    return fmt::format("{:016x}",
                       hash(workload.batch != 0 ? load_batch(image) : load_board(image)));
  } catch (const std::runtime_error& error) {
    throw RunFailure(Verdict::failed, label + " saved no board: " + error.what());
  }
}

Origin find_side(const std::string& name, const Workspace& workspace) {
  for (const fs::path& file :
       {fs::path(name), fs::path(name) / "bin/lanelife", fs::path(name) / "lanelife"}) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) return fs::absolute(file);
  }
  std::string no_revision = "git knows no such revision here";
  try {
    const process::Outcome found =
        workspace.execute({"git", "rev-parse", "--verify", "--end-of-options", name + "^{commit}"});
    if (found.status == 0) return last_line(found.out);
  } catch (const std::system_error& error) {
    no_revision = error.what();
  }
  if (is_plugin(name)) cli::refuse("cannot load '" + name + "': there is no such file");
  cli::refuse("'" + name + "' is not a program, a plugin or a folder with bin/lanelife, and " +
              no_revision);
}

Side make_side(const Origin& origin, const std::string& label, const Workspace& workspace) {
  const std::string* commit = std::get_if<std::string>(&origin);
  const fs::path file =
      commit != nullptr ? build_commit(*commit, workspace) : get<fs::path>(origin);
  Side side{label, file, {file}, workspace};
  if (is_plugin(file)) side.command = {cli::program_path(), std::string(plugin_host_flag), file};
  // So that dense work measures the kernels alone. A build from before skipping has no such flag.
  const std::string no_skip = "--no-skip";
  const process::Outcome help =
      workspace.execute(side.command + Argv{"run", "--help"}, {.time_limit = time_limit});
  if (help.out.find(no_skip) != std::string::npos) side.no_skip_flags.push_back(no_skip);
  return side;
}

cli::Command plugin_host(const std::filesystem::path& plugin) {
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
