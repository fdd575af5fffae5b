#include "tools/common/process.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <sstream>
#include <system_error>

namespace lanelife::process {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int code, const std::string& what) {
  throw std::system_error(code, std::generic_category(), what);
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  const fs::path parent = fs::absolute(fs::temp_directory_path());
  std::random_device random;
  do {
    path_ = parent / ("lanelife-" + std::to_string(random()));
  } while (!create_private_folder(path_));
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
  const int status = run_and_wait(std::move(words), options, {in, out, err});
  return {.status = status, .out = capture ? read_file(out) : "", .err = read_file(err)};
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail(errno, path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void write_file(const fs::path& path, const std::string& content) {
  if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) fail(errno, path.string());
}

}  // namespace lanelife::process
