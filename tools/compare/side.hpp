// A side is one of the two things that are compared, OLD and NEW. This finds it, builds it if it is
// a git revision, and runs it. It is driven only through its command line, so that any two releases
// can be compared.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tools/common/command.hpp"
#include "tools/common/process.hpp"
#include "tools/compare/table.hpp"

namespace lanelife::compare {

/// A program and its arguments.
using Argv = std::vector<std::string>;

inline Argv operator+(Argv start, const Argv& rest) {
  start.insert(start.end(), rest.begin(), rest.end());
  return start;
}

/// Thrown after SIGINT, so that the workspace is removed on the way out.
struct Interrupted {};

/// A temporary folder in which to build, and to keep what programs write.
struct Workspace : process::TemporaryFolder {
  Workspace();
  /// Like run(), but it throws Interrupted after SIGINT.
  [[nodiscard]] process::Outcome execute(const Argv& argv,
                                         const process::RunOptions& options = {}) const;
};

/// A side did not finish a workload. The other workloads go on.
struct RunFailure : std::runtime_error {
  RunFailure(Verdict found, const std::string& cause) : runtime_error(cause), verdict(found) {}
  Verdict verdict;
};

struct Side {
  std::string label;           ///< "OLD" or "NEW".
  std::filesystem::path file;  ///< The program or the plugin.
  Argv command;                ///< Takes the arguments of `lanelife`.
  const Workspace& workspace;
  Argv no_skip_flags{};

  /// `wrapper` is a program to run under, such as valgrind, which may allow fewer kernels.
  [[nodiscard]] KernelSupport kernels(const Argv& wrapper = {}) const;
  /// The time of the stepping alone, or for short calls that of the whole command. Throws
  /// RunFailure.
  [[nodiscard]] double seconds(const Workload& workload) const;
  /// A hash of the final board. Throws RunFailure.
  [[nodiscard]] std::string final_hash(const Workload& workload) const;
  /// Returns the standard output. Throws RunFailure.
  std::string run(const Workload& workload, const Argv& wrapper = {},
                  const Argv& options = {}) const;
};

/// A lanelife program or a plugin, or else a commit of the repository around the current folder.
using Origin = std::variant<std::filesystem::path, std::string>;

/// `name` is a program, a plugin, a build folder, an install prefix or else a git revision.
Origin find_side(const std::string& name, const Workspace& workspace);

/// Builds a commit in the workspace. `label` is "OLD" or "NEW".
Side make_side(const Origin& origin, const std::string& label, const Workspace& workspace);

/// As the first argument, with a plugin after it. It is not for users.
inline constexpr std::string_view plugin_host_flag = "--internal-plugin-host";

/// A plugin runs in a child process, a copy of this program that answers `kernels` and `run` as
/// `lanelife` does. So the rest of this program sees only builds, and survives a plugin that
/// crashes.
cli::Command plugin_host(const std::filesystem::path& plugin);

}  // namespace lanelife::compare
