// What is the same on every system. The rest is in each family's files.cpp.
#include "system/files.hpp"

#include <system_error>

#include "system/error.hpp"
#include "system/machine.hpp"

namespace lanelife::system {

namespace fs = std::filesystem;

void throw_file_error(const char* action, const fs::path& path, int cause,
                      const std::string& advice) {
  throw_error(ErrorCode::io,
              std::string("cannot ") + action + " " + path.string() + ": " +
                  std::generic_category().message(cause) + advice,
              cause);
}

std::vector<fs::path> link_chain(const fs::path& path) {
  constexpr std::size_t most_links = 40;
  std::vector chain{path};
  for (std::error_code unknown;
       chain.size() <= most_links && fs::is_symlink(chain.back(), unknown);) {
    chain.push_back(chain.back().parent_path() / fs::read_symlink(chain.back(), unknown));
  }
  return chain;
}

OutputFile::~OutputFile() {
  file_.reset();  // Windows cannot remove a file that is open.
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::name_temporary(const std::function<bool(const fs::path&)>& create) {
  const std::string prefix = ".lanelife-" + std::to_string(process_id()) + "-";
  for (int attempt = 0; temporary_.empty(); ++attempt) {
    const fs::path name = target_.parent_path() / (prefix + std::to_string(attempt) + ".tmp");
    if (create(name)) {
      temporary_ = name;
    } else if (errno != EEXIST) {
      throw_file_error("write", path_);
    }
  }
}

}  // namespace lanelife::system
