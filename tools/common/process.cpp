#include "tools/common/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <future>
#include <sstream>
#include <system_error>

namespace lanelife::process {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int code, const std::string& what) {
  throw std::system_error(code, std::generic_category(), what);
}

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
    if (errno != EINTR) fail(errno, "waitpid");
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::absolute(fs::temp_directory_path() / "lanelife-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) fail(errno, name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Outcome TemporaryFolder::run(std::vector<std::string> words, const RunOptions& options) const {
  const bool capture = options.output_to.empty();
  const fs::path in = path_ / "in";
  const fs::path out = capture ? path_ / "out" : options.output_to;
  const fs::path err = path_ / "err";
  write_file(in, options.input);

  std::vector<std::string> environment = environment_with(options.environment);

  constexpr int replace = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!options.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), replace, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), replace, 0600);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, words.front().c_str(), &actions, nullptr,
                   null_terminated(words).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error, "cannot run " + words.front());

  std::future<int> status = std::async(std::launch::async, wait_for, process);
  if (status.wait_for(options.time_limit) == std::future_status::timeout) kill(process, SIGKILL);
  return {.status = status.get(), .out = capture ? read_file(out) : "", .err = read_file(err)};
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail(errno, path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void write_file(const fs::path& path, const std::string& content) {
  if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) fail(errno, path);
}

}  // namespace lanelife::process
