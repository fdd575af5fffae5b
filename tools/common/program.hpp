#pragma once

#include <string>
#include <vector>

#include "tools/common/command.hpp"

namespace lanelife::cli {

struct Program {
  std::string name;
  std::string summary;
  std::vector<Command> commands;  ///< The help shows the first example of each.
};

/// Runs the command that the arguments name, or answers --help or --version, and reports any error.
/// Returns the exit status.
int execute(const Program& program, int argc, const char* const* argv);

/// The same, but it throws the error instead.
ExitStatus dispatch(const Program& program, int argc, const char* const* argv);

/// Like execute(), for a program that is one command.
int execute(const Command& command, int argc, const char* const* argv);

}  // namespace lanelife::cli
