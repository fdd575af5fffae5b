#include "tools/common/file_clashes.hpp"

#include <fmt/core.h>

#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

/// Where writing would make the file. weakly_canonical alone stops at a dangling link.
std::filesystem::path future_place(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code unknown;
  for (int links = 0; links < most_links && is_symlink(symlink_status(path, unknown)); ++links) {
    path = path.parent_path() / read_symlink(path, unknown);
  }
  const std::filesystem::path place = weakly_canonical(absolute(path, unknown), unknown);
  return unknown ? path : place;
}

}  // namespace

bool same_file(const std::optional<std::filesystem::path>& a,
               const std::optional<std::filesystem::path>& b) {
  if (!a || !b) return false;
  std::error_code unknown;
  if (!exists(*a, unknown)) return future_place(*a) == future_place(*b);
  return is_regular_file(*a, unknown) && equivalent(*a, *b, unknown);
}

void refuse_to_overwrite(const std::optional<std::filesystem::path>& output,
                         std::initializer_list<CommandFile> others) {
  for (const auto& [role, path] : others) {
    if (!same_file(output, path)) continue;
    refuse(fmt::format("{} is also {}, and would be overwritten", output->string(), role));
  }
}

}  // namespace lanelife::cli
