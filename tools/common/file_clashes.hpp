// Keeps an output from replacing another of the command's files.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace lanelife::cli {

struct CommandFile {
  std::string_view role;  ///< Such as "the rules file".
  std::optional<std::filesystem::path> path;
};

/// Whether both lead to one file, by whatever links, or will once it is made. Pipes and devices
/// never count, since writing does not replace them.
bool same_file(const std::optional<std::filesystem::path>& a,
               const std::optional<std::filesystem::path>& b);

/// Throws "a.csv is also the rules file, and would be overwritten" or the like.
void refuse_to_overwrite(const std::optional<std::filesystem::path>& output,
                         std::initializer_list<CommandFile> others);

}  // namespace lanelife::cli
