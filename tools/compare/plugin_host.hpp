// A plugin runs in a child process, a copy of this program that answers `kernels` and `run` as
// `lanelife` does. So the rest of this program sees only builds, and survives a plugin that
// crashes.
#pragma once

#include <filesystem>
#include <string_view>

#include "tools/common/program.hpp"
#include "tools/compare/side.hpp"

namespace lanelife::compare {

/// As the first argument, with a plugin after it. It is not for users.
inline constexpr std::string_view plugin_host_flag = "--internal-plugin-host";

Argv plugin_host_command(const std::filesystem::path& plugin);

cli::Program plugin_host(const std::filesystem::path& plugin);

}  // namespace lanelife::compare
