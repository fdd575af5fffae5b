// The kernels, and which of them this CPU can run. The engine adds the reference steppers.
#pragma once

#include <span>
#include <string_view>

#include "kernels/kernel.hpp"

namespace lanelife::kernel {

struct Listed {
  std::string_view name;
  std::string_view description;
  const Kernel* kernel;  ///< Null if this build lacks it, or this CPU cannot run it.
};

/// The same names on every machine, the fastest first.
std::span<const Listed> list();

/// The value of LANELIFE_KERNEL, or an empty name.
std::string_view name_in_environment();

/// The kernel that LANELIFE_KERNEL names if it can run, or else the fastest that can.
const Kernel& preferred();

/// For calls that have no engine to choose a kernel. The choice is made once, since reading the
/// environment takes longer than counting a small board.
inline const BoardOperations& default_operations() {
  static const BoardOperations& chosen = preferred().operations;
  return chosen;
}

}  // namespace lanelife::kernel
