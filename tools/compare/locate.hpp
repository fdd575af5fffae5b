// From what the user called a side to something that runs.
#pragma once

#include <filesystem>
#include <string>

#include "tools/compare/side.hpp"

namespace lanelife::compare {

/// One of the two is set.
struct Source {
  std::filesystem::path file{};  ///< A lanelife program or a plugin.
  std::string commit{};          ///< Of the repository around the current folder.
};

/// `name` is a program, a plugin, a build folder, an install prefix or else a git revision.
Source locate(const std::string& name, const Workspace& workspace);

/// Builds the source in the workspace, if it is a commit. `label` is "OLD" or "NEW".
Side prepare(const Source& source, const std::string& label, const Workspace& workspace);

}  // namespace lanelife::compare
