#include "system/shared_library.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <string>
#include <string_view>

#include "system/error.hpp"

namespace lanelife::system {

std::shared_ptr<void> load_library(const std::filesystem::path& path) {
  // dlopen searches the library path for a name with no slash.
  const std::string file = (path.has_parent_path() ? path : "." / path).string();
  if (void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) return {handle, dlclose};

  std::string_view cause = dlerror();
  if (cause.starts_with(file + ": ")) cause.remove_prefix(file.size() + 2);
  const std::string message = "cannot load '" + path.string() + "': " + std::string(cause);
  // dlopen sets no errno.
  throw_error(ErrorCode::io, message, access(file.c_str(), R_OK) != 0 ? errno : 0);
}

void* find_symbol(const std::shared_ptr<void>& library, const char* name) {
  return dlsym(library.get(), name);
}

}  // namespace lanelife::system
