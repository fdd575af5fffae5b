#include <algorithm>

#include <lanelife/memory.hpp>

#include "bench/measure/measurement.hpp"
#include "engine/dispatch.hpp"
#include "tools/common/host.hpp"

namespace lanelife::bench {
namespace {

/// The fewest gates known to give a vector of cells, whichever circuit the kernel uses.
double life_gates(std::string_view kernel) {
  if (kernel == "avx512") return 7.5;
  if (kernel == "neon") return 11.5;
  return 16;
}

}  // namespace

std::uint64_t available_memory() {
  return std::min(default_memory_limit(), cli::free_memory().value_or(UINT64_MAX));
}

MemoryMeter::MemoryMeter() : start_(cli::ResidentMemory::now()) {}

void MemoryMeter::forget_peak() {
  if (!cli::ResidentMemory::forget_peak()) start_.reset();
}

std::optional<std::uint64_t> MemoryMeter::peak() const {
  const auto highest = cli::ResidentMemory::peak();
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
