// The instruction sets that a plugin may say it uses.
#pragma once

#include <span>
#include <string_view>

namespace lanelife::system {

struct InstructionSet {
  std::string_view name;
  int vector_bits;  ///< 64 if it has no vectors.
  bool is_present;  ///< This CPU and operating system can run it.
};

/// Those of every architecture.
std::span<const InstructionSet> instruction_sets();

}  // namespace lanelife::system
