#include "system/shared_library.hpp"

#include <string>

#include "system/error.hpp"
#include "system/windows/api.hpp"

namespace lanelife::system {

std::shared_ptr<void> load_library(const std::filesystem::path& path) {
  // Windows searches for any name that is not absolute. The flag finds the DLLs beside this one.
  const std::filesystem::path file = absolute(path).make_preferred();
  if (HMODULE module = LoadLibraryExW(file.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH))
    return {module, [](void* loaded) { FreeLibrary(static_cast<HMODULE>(loaded)); }};

  const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
  std::error_code unknown;
  throw_error(ErrorCode::io, "cannot load '" + path.string() + "': " + cause,
              exists(file, unknown) ? 0 : ENOENT);
}

void* find_symbol(const std::shared_ptr<void>& library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library.get()), name));
}

}  // namespace lanelife::system
