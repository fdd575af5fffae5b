// Runs other programs, for lanelife-compare and the end-to-end tests. Throws std::system_error.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace lanelife::process {

struct RunOptions {
  std::string input{};  ///< Standard input.
  /// Added to our own environment, from which LANELIFE_KERNEL is removed.
  std::map<std::string, std::string> environment{};
  std::filesystem::path output_to{};  ///< Receives standard output, which is then not captured.
  std::filesystem::path folder{};     ///< Where it runs. Our own by default.
  std::chrono::seconds time_limit = std::chrono::hours(1);  ///< Then it gets SIGKILL.
};

struct Outcome {
  int status = 0;  ///< As a shell gives it: 128 + the signal, if one ended the program.
  std::string out;
  std::string err;
};

/// A temporary folder that holds the streams of the programs it runs, and whatever else is put
/// there. It is removed with all of that.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Finds the first word as a shell does, and waits for it to end. No shell reads the words.
  [[nodiscard]] Outcome run(std::vector<std::string> words, const RunOptions& options = {}) const;

 private:
  std::filesystem::path path_;
};

// Each family of systems has its own of these two.

struct StreamFiles {
  std::filesystem::path in;
  std::filesystem::path out;
  std::filesystem::path err;
};
/// Returns the status. Throws std::system_error if the program cannot be started.
int run_and_wait(std::vector<std::string> words, const RunOptions& options,
                 const StreamFiles& files);
/// For this user alone. Returns false if the name is taken.
bool create_private_folder(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& content);

}  // namespace lanelife::process
