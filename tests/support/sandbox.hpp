// Runs built programs as a user would, for end-to-end tests.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "tools/common/process.hpp"

namespace lanelife::process {
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);
}

namespace lanelife::test {

using process::Outcome;
using process::RunOptions;

/// An empty temporary folder in which programs run. It is removed with all that they leave there.
class Sandbox {
 public:
  Sandbox();

  /// Waits for the program to end. No shell reads the arguments.
  [[nodiscard]] Outcome run(const std::filesystem::path& program,
                            std::vector<std::string> arguments, RunOptions options = {}) const;

  [[nodiscard]] std::filesystem::path folder() const { return temporary_.path() / "work"; }
  void write(const std::string& name, const std::string& content) const;
  /// Throws if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const;
  /// The names of everything in the folder, in order.
  [[nodiscard]] std::vector<std::string> list() const;

 private:
  process::TemporaryFolder temporary_;  // Holds the folder, and beside it the standard streams.
};

}  // namespace lanelife::test
