#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

struct KernelInfo {
  std::string_view name;
  std::string_view description;
  bool supported = false;  ///< This build has it, and this CPU and operating system can run it.
  bool reference = false;  ///< A plain, slow stepper to check the others against.
};

/// Every kernel, the fastest first. The names are the same on every machine.
std::vector<KernelInfo> kernels();

/// The kernel that an empty name selects: the one in the environment variable LANELIFE_KERNEL, or
/// else the fastest supported. Throws if the variable names an unknown or unsupported kernel.
std::string_view default_kernel();

}  // namespace lanelife
LANELIFE_END_EXPORTS
