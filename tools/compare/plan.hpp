// Which workloads two sides have in common.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/compare/workload.hpp"

namespace lanelife::compare {

/// Whether each of a side's kernels can run here.
using Kernels = std::map<std::string, bool>;

/// The only kernel of a plugin. It is set against each kernel of a build.
inline const std::string plugin_kernel = "plugin";

/// A row for each workload of the `wanted` kernels, or else of all but the reference steppers.
/// Those that only one side can run have their verdict already.
Rows plan(const Kernels& old_kernels, const Kernels& new_kernels,
          const std::vector<std::string>& wanted);

}  // namespace lanelife::compare
