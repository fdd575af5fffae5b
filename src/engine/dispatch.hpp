#pragma once

#include <string_view>

#include <lanelife/kernels.hpp>

#include "kernels/kernel.hpp"
#include "reference/reference.hpp"

namespace lanelife::engine {

/// A line of the kernel list. One that is supported has either `kernel` or `reference`.
struct KernelEntry {
  std::string_view name;
  std::string_view description;
  const kernel::Kernel* kernel = nullptr;
  reference::Step reference = nullptr;

  [[nodiscard]] bool supported() const { return kernel != nullptr || reference != nullptr; }
  /// A reference only steps, so it has those of `portable`.
  [[nodiscard]] const kernel::BoardOperations& operations() const {
    return (kernel != nullptr ? *kernel : kernel::portable).operations;
  }
};

/// The named kernel, or the default for an empty name. Throws if it is unknown or cannot run here.
const KernelEntry& choose_kernel(std::string_view name);

}  // namespace lanelife::engine
