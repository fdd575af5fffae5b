#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <lanelife/kernels.hpp>

#include "tools/cli/commands.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

ExitStatus list_kernels(bool json) {
  auto list = nlohmann::ordered_json::array();
  std::string table;
  for (const KernelInfo& kernel : kernels()) {
    const bool chosen = kernel.name == default_kernel();
    list.push_back({{"name", kernel.name}, {"supported", kernel.supported}, {"default", chosen}});
    const char* status = chosen ? "default" : kernel.supported ? "supported" : "unsupported";
    table += fmt::format("{:<10}{:<13}{}\n", kernel.name, status, kernel.description);
  }
  print(json ? list.dump() + "\n" : table);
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
