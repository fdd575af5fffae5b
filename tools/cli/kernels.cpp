#include <memory>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <lanelife/kernels.hpp>

#include "tools/cli/commands.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

std::string json_list(std::string_view chosen) {
  auto list = nlohmann::ordered_json::array();
  for (const KernelInfo& kernel : kernels()) {
    list.push_back({{"name", kernel.name},
                    {"supported", kernel.supported},
                    {"default", kernel.name == chosen}});
  }
  return list.dump() + "\n";
}

std::string text_list(std::string_view chosen) {
  std::string list;
  for (const KernelInfo& kernel : kernels()) {
    std::string_view status = kernel.supported ? "supported" : "unsupported";
    if (kernel.name == chosen) status = "default";
    list += fmt::format("{:<10}{:<13}{}\n", kernel.name, status, kernel.description);
  }
  return list;
}

ExitStatus list_kernels(bool json) {
  print(json ? json_list(default_kernel()) : text_list(default_kernel()));
  return ExitStatus::done;
}

}  // namespace

Command kernels_command() {
  const auto json = std::make_shared<bool>(false);
  return {
      .name = "kernels",
      .summary = "List the kernels, and which of them this machine can run",
      .examples = {"lanelife kernels", "LANELIFE_KERNEL=portable lanelife kernels --json"},
      .options = {flag("--json", "Print the list as a JSON array", *json)},
      .run = [json] { return list_kernels(*json); },
  };
}

}  // namespace lanelife::cli
