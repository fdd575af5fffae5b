#include "tools/compare/plan.hpp"

#include <set>

#include "tools/common/command.hpp"

namespace lanelife::compare {
namespace {

bool runs(const Kernels& kernels, const std::string& name) {
  const auto found = kernels.find(kernels.contains(plugin_kernel) ? plugin_kernel : name);
  return found != kernels.end() && found->second;
}

std::set<std::string> choose(const Kernels& old_kernels, const Kernels& new_kernels,
                             const std::vector<std::string>& wanted) {
  std::set<std::string> names;
  for (const Kernels* side : {&old_kernels, &new_kernels}) {
    for (const auto& kernel : *side) names.insert(kernel.first);
  }
  if (names.size() > 1) names.erase(plugin_kernel);
  for (const std::string& name : wanted) {
    if (!names.contains(name)) cli::refuse("--kernel: neither side has a kernel '" + name + "'");
  }
  if (!wanted.empty()) return {wanted.begin(), wanted.end()};
  for (const char* reference : {"scalar", "rotate", "table"}) names.erase(reference);
  return names;
}

}  // namespace

Rows plan(const Kernels& old_kernels, const Kernels& new_kernels,
          const std::vector<std::string>& wanted) {
  Rows rows;
  for (const std::string& name : choose(old_kernels, new_kernels, wanted)) {
    const bool in_old = runs(old_kernels, name);
    const bool in_new = runs(new_kernels, name);
    const bool against_plugin =
        old_kernels.contains(plugin_kernel) || new_kernels.contains(plugin_kernel);
    for (const Workload& workload : workloads_of(name)) {
      Row& row = rows.emplace_back(Row{workload});
      if (in_old && in_new) continue;
      if (in_old == in_new || against_plugin) {
        row.conclude(wanted.empty() ? Verdict::skipped : Verdict::inconclusive, "cannot run here");
      } else {
        row.conclude(Verdict::inconclusive, in_old ? "only in OLD" : "only in NEW");
      }
    }
  }
  return rows;
}

}  // namespace lanelife::compare
