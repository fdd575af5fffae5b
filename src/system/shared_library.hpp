// Code that is loaded at run time.
#pragma once

#include <filesystem>
#include <memory>

namespace lanelife::system {

/// Loads the file at `path`, searching nowhere else. The last copy of the handle unloads it.
std::shared_ptr<void> load_library(const std::filesystem::path& path);

/// Null if the library exports no such name.
void* find_symbol(const std::shared_ptr<void>& library, const char* name);

}  // namespace lanelife::system
