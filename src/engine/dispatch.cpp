#include "engine/dispatch.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <lanelife/error.hpp>

#include "kernels/list.hpp"

namespace lanelife {
namespace engine {
namespace {

/// The fastest first. Never destroyed, since a thread may be stepping while the process exits.
const std::vector<KernelEntry>& kernel_list() {
  static const auto* const list = [] {
    auto* const all = new std::vector<KernelEntry>;
    for (const kernel::Listed& one : kernel::list()) {
      all->push_back({one.name, one.description, one.kernel});
    }
    all->push_back({"scalar", "counts eight neighbours", nullptr, reference::step_scalar});
    all->push_back({"rotate", "sums nine rotated grids", nullptr, reference::step_rotate});
    all->push_back({"table", "looks up 512 neighbourhoods", nullptr, reference::step_table});
    return all;
  }();
  return *list;
}

const KernelEntry& find_kernel(std::string_view name, std::string_view source) {
  const auto entry = std::ranges::find(kernel_list(), name, &KernelEntry::name);
  const bool known = entry != kernel_list().end();
  if (known && entry->supported()) return *entry;

  std::string message = "kernel '" + std::string(name) + "'" + std::string(source);
  message += known ? " cannot run on this CPU and operating system" : " is unknown";
  const char* separator = "; choose from ";
  for (const KernelEntry& other : kernel_list()) {
    if (other.supported()) message.append(std::exchange(separator, ", ")).append(other.name);
  }
  throw Error(known ? ErrorCode::unsupported : ErrorCode::invalid_argument, message);
}

}  // namespace

const KernelEntry& choose_kernel(std::string_view name) {
  if (!name.empty()) return find_kernel(name, "");
  const std::string_view wanted = kernel::name_in_environment();
  if (!wanted.empty()) return find_kernel(wanted, " in LANELIFE_KERNEL");
  return *std::ranges::find_if(kernel_list(), &KernelEntry::supported);
}

}  // namespace engine

std::vector<KernelInfo> kernels() {
  std::vector<KernelInfo> infos;
  for (const engine::KernelEntry& entry : engine::kernel_list()) {
    infos.push_back({entry.name, entry.description, entry.supported(), entry.reference != nullptr});
  }
  return infos;
}

std::string_view default_kernel() { return engine::choose_kernel("").name; }

}  // namespace lanelife
