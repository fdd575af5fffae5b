#include <algorithm>
#include <fstream>

#include <lanelife/memory.hpp>

#include "bench/measure/measurement.hpp"
#include "engine/dispatch.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lanelife::bench {
namespace {

/// The value in the first line of the form "key : value".
std::optional<std::string> read_field(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string name, value; std::getline(file, name, ':') && std::getline(file, value);) {
    if (name.starts_with(key)) return value.erase(0, value.find_first_not_of(" \t"));
  }
  return std::nullopt;
}

std::optional<std::uint64_t> read_bytes(const char* path, std::string_view key) {
  const std::optional<std::string> kibibytes = read_field(path, key);
  return kibibytes ? std::optional<std::uint64_t>(std::stoull(*kibibytes) * 1024) : std::nullopt;
}

/// The fewest gates known to give a vector of cells, whichever circuit the kernel uses.
double life_gates(std::string_view kernel) {
  if (kernel == "avx512") return 7.5;
  if (kernel == "neon") return 11.5;
  return 16;
}

}  // namespace

std::string cpu_name() {
  const char* path = "/proc/cpuinfo";
  if (const auto name = read_field(path, "model name")) {
    // Virtual machines give many generations one name.
    const auto family = read_field(path, "cpu family");
    const auto model = read_field(path, "model\t");
    return family && model ? *name + " (family " + *family + ", model " + *model + ")" : *name;
  }
  const auto maker = read_field(path, "CPU implementer");
  const auto part = read_field(path, "CPU part");
  return maker && part ? "Arm implementer " + *maker + ", part " + *part : "unknown";
}

std::uint64_t available_memory() {
  return std::min(default_memory_limit(),
                  read_bytes("/proc/meminfo", "MemAvailable").value_or(UINT64_MAX));
}

MemoryMeter::MemoryMeter() {
#ifdef __GLIBC__
  malloc_trim(0);  // Reusing memory that malloc has kept would not raise the resident size.
#endif
  start_ = read_bytes("/proc/self/status", "VmRSS");
}

void MemoryMeter::forget_peak() {
  if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush)) start_.reset();
}

std::optional<std::uint64_t> MemoryMeter::peak() const {
  const auto highest = read_bytes("/proc/self/status", "VmHWM");
  if (!start_ || !highest || *highest < *start_) return std::nullopt;
  return *highest - *start_;
}

double LogicMeter::sample() {
  const auto probe = engine::choose_kernel(kernel_).kernel->probe_logic;
  std::uint64_t done = 0;
  const double seconds = seconds_of([&] { done = probe(4'000'000); });
  best_ = std::max(best_, static_cast<double>(done) / seconds);
  return seconds;
}

Figures LogicMeter::with_limit(Figures figures, int cores) const {
  const auto vector_bits = 64 * engine::choose_kernel(kernel_).kernel->lanes;
  figures["logic_rate"] = best_;
  figures["gate_limit"] = best_ * static_cast<double>(vector_bits) / life_gates(kernel_) * cores;
  if (figures.contains("rate")) figures["share"] = figures["rate"] / figures["gate_limit"];
  return figures;
}

}  // namespace lanelife::bench
