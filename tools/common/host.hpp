// What the programs ask of the machine and of their own process, beyond what the library does.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace lanelife::cli {

std::string cpu_name();
/// What could be taken now without swapping, if the system says.
std::optional<std::uint64_t> free_memory();
/// Of the program that is running.
std::filesystem::path program_path();

/// In bytes. Only Linux can start the peak again, so only it gives these.
struct ResidentMemory {
  /// It first gives back what the heap has kept, since reusing that would not raise the size.
  static std::optional<std::uint64_t> now();
  static std::optional<std::uint64_t> peak();
  /// Says whether it could.
  static bool forget_peak();
};

/// The processor time that a child process has had, where the system says.
std::optional<std::chrono::nanoseconds> processor_time_of(int child);

/// In the child of a fork, so that a kernel that hangs does not outlive the checker.
void end_with_parent();

}  // namespace lanelife::cli
