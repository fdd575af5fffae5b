// Runs built programs as a user would, for end-to-end tests.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace lanelife::test {

struct RunOptions {
  std::string input{};  ///< Standard input.
  /// Added to the test's own environment, from which LANELIFE_KERNEL is removed.
  std::map<std::string, std::string> environment{};
  std::filesystem::path output_to{};  ///< Receives standard output, which is then not captured.
};

struct Outcome {
  int status = 0;  ///< As a shell gives it: 128 + the signal, if one ended the program.
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// An empty temporary folder in which programs run. It is removed with all that they leave there.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// Waits for the program to end. No shell reads the arguments.
  [[nodiscard]] Outcome run(const std::filesystem::path& program,
                            const std::vector<std::string>& arguments,
                            const RunOptions& options = {}) const;

  [[nodiscard]] std::filesystem::path folder() const { return root_ / "work"; }
  void write(const std::string& name, const std::string& content) const;
  /// Throws if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const;
  /// The names of everything in the folder, in order.
  [[nodiscard]] std::vector<std::string> list() const;

 private:
  std::filesystem::path root_;  // Holds the folder, and beside it the standard streams.
};

}  // namespace lanelife::test
