#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/common/process.hpp"

namespace lanelife::compare {

using Words = std::vector<std::string>;

inline Words operator+(Words start, const Words& rest) {
  start.insert(start.end(), rest.begin(), rest.end());
  return start;
}

/// Thrown after SIGINT, so that the workspace is removed on the way out.
struct Interrupted {};

/// A temporary folder, and the programs that work in it.
class Workspace {
 public:
  Workspace();

  [[nodiscard]] const std::filesystem::path& path() const { return temporary_.path(); }
  [[nodiscard]] process::Outcome run(const Words& words,
                                     const process::RunOptions& options = {}) const;

 private:
  process::TemporaryFolder temporary_;
};

/// How a program failed, with the last line that it wrote to standard error.
std::string describe_failure(const process::Outcome& outcome);

/// The last line that is not empty.
std::string last_line(std::string text);

}  // namespace lanelife::compare
