#include "tools/compare/locate.hpp"

#include <cstdio>

#include "system/machine.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/compare/plugin_host.hpp"

namespace lanelife::compare {
namespace {

namespace fs = std::filesystem;

bool is_plugin(const fs::path& file) {
  return file.extension() == ".so" || file.filename().string().find(".so.") != std::string::npos;
}

/// The repository is only read: neither its work tree nor its index changes.
fs::path build(const std::string& commit, const Workspace& workspace) {
  const fs::path folder = workspace.path() / commit;
  const fs::path source = folder / "source";
  const fs::path archive = folder / "source.tar";
  fs::path program = folder / "bin/lanelife";
  if (fs::exists(program)) return program;

  const auto step = [&](const Words& words) {
    const process::Outcome outcome = workspace.run(words);
    if (outcome.status == 0) return outcome.out;
    std::fputs((outcome.out + outcome.err).c_str(), stderr);
    cli::refuse("cannot build " + commit + ": " + words.front() + " failed, as shown above");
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

}  // namespace

Source locate(const std::string& name, const Workspace& workspace) {
  for (const fs::path& file :
       {fs::path(name), fs::path(name) / "bin/lanelife", fs::path(name) / "lanelife"}) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) return {.file = fs::absolute(file)};
  }
  std::string no_revision = "git knows no such revision here";
  try {
    const process::Outcome found =
        workspace.run({"git", "rev-parse", "--verify", "--end-of-options", name + "^{commit}"});
    if (found.status == 0) return {.commit = last_line(found.out)};
  } catch (const std::system_error& error) {
    no_revision = error.what();
  }
  cli::refuse("'" + name + "' is not a program, a plugin or a folder with bin/lanelife, and " +
              no_revision);
}

Side prepare(const Source& source, const std::string& label, const Workspace& workspace) {
  const fs::path file = source.commit.empty() ? source.file : build(source.commit, workspace);
  Side side{label, file, is_plugin(file) ? plugin_host_command(file) : Words{file}, workspace};
  side.turn_skipping_off();
  return side;
}

}  // namespace lanelife::compare
