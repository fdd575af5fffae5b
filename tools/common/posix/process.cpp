#include "tools/common/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <future>
#include <system_error>

// macOS declares it in no header.
extern "C" char**
    environ;  // NOLINT(readability-redundant-declaration, *-non-const-global-variables)

namespace lanelife::process {
namespace {

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::string name = text.substr(0, text.find('='));
    if (name != "LANELIFE_KERNEL" && !added.contains(name)) entries.push_back(text);
  }
  for (const auto& [name, value] : added) entries.push_back(name + '=' + value);
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

int run_and_wait(std::vector<std::string> words, const RunOptions& options,
                 const StreamFiles& files) {
  std::vector<std::string> environment = environment_with(options.environment);

  constexpr int replace = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!options.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, files.in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, files.out.c_str(), replace, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, files.err.c_str(), replace, 0600);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, words.front().c_str(), &actions, nullptr,
                   null_terminated(words).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + words.front());

  std::future<int> status = std::async(std::launch::async, wait_for, process);
  if (status.wait_for(options.time_limit) == std::future_status::timeout) kill(process, SIGKILL);
  return status.get();
}

bool create_private_folder(const std::filesystem::path& path) {
  if (::mkdir(path.c_str(), 0700) == 0) return true;
  if (errno == EEXIST) return false;
  throw std::system_error(errno, std::generic_category(), path.string());
}

}  // namespace lanelife::process
