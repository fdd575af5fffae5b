#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/sandbox.hpp"

namespace lanelife::test {

/// Runs `lanelife` in a folder that has the project's patterns/ in it.
class CommandLine : public testing::Test {
 protected:
  CommandLine() { std::filesystem::copy(LANELIFE_PATTERNS, sandbox.folder() / "patterns"); }

  /// The arguments are apart by spaces. '' is an empty one.
  [[nodiscard]] Outcome lanelife(const std::string& line, const RunOptions& options = {}) const {
    std::vector<std::string> arguments;
    std::istringstream words(line);
    for (std::string word; std::getline(words, word, ' ');) {
      arguments.push_back(word == "''" ? "" : word);
    }
    return sandbox.run(LANELIFE_PROGRAM, arguments, options);
  }

  /// The standard output of a command that must succeed with nothing to report.
  std::string succeed(const std::string& line, const RunOptions& options = {}) {
    const Outcome outcome = lanelife(line, options);
    EXPECT_TRUE(outcome.status == 0 && outcome.err.empty()) << line << '\n' << outcome;
    return outcome.out;
  }

  Sandbox sandbox;
};

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace lanelife::test
