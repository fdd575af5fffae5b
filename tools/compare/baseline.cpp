#include "tools/compare/baseline.hpp"

#include <sys/utsname.h>

#include <set>
#include <string_view>

#include <nlohmann/json.hpp>

#include "system/files.hpp"
#include "tools/common/command.hpp"
#include "tools/common/process.hpp"

namespace lanelife::compare {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Count, instructions, result)

namespace {

/// Compilers sign an ELF file's .comment section with "GCC: (Debian 12.2.0-14) 12.2.0" or "Debian
/// clang version 14.0.6". The start-up code adds the system's GCC, so there may be several.
std::string compilers_in(std::string_view bytes, const std::string& name, std::string_view mark,
                         std::string_view before_version) {
  std::set<std::string_view> versions;
  for (auto at = bytes.find(mark); at != std::string_view::npos; at = bytes.find(mark, at + 1)) {
    std::string_view text = bytes.substr(at, bytes.find('\0', at) - at);
    const std::size_t start = text.find(before_version);
    if (start == std::string_view::npos) continue;
    text.remove_prefix(start + before_version.size());
    versions.insert(text.substr(0, text.find_first_not_of("0123456789.")));
  }
  std::string list;
  for (const std::string_view version : versions) list += name + " " + std::string(version) + ", ";
  return list;
}

/// Valgrind shows programs a made-up CPU, caches included, which is the same on every host that
/// has AVX2. Older hosts get another, and so must have counts of their own.
std::string simulated_cpu() {
  utsname system{};
  uname(&system);
  std::string cpu = system.machine;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) cpu += " with AVX2";
#endif
  return cpu;
}

}  // namespace

std::string toolchain_of(const std::filesystem::path& binary) {
  const std::string bytes = process::read_file(binary);
  std::string compilers = compilers_in(bytes, "clang", "clang version ", "version ");
  if (compilers.empty()) compilers = compilers_in(bytes, "gcc", "GCC: (", ") ");
  return compilers.empty() ? "" : compilers + simulated_cpu();
}

Baseline load_baseline(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  try {
    return nlohmann::json::parse(process::read_file(path)).get<Baseline>();
  } catch (const nlohmann::json::exception& error) {
    cli::refuse(path.string() + " is not a baseline: " + error.what());
  }
}

void save_baseline(const std::filesystem::path& path, const Baseline& baseline) {
  system::OutputFile file(path);
  file.write(nlohmann::json(baseline).dump(2) + "\n");
  file.commit();
}

}  // namespace lanelife::compare
