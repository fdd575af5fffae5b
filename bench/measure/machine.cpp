#include <algorithm>

#include <lanelife/memory.hpp>
#include <lanelife/soup.hpp>

#include "bench/measure/measurement.hpp"
#include "engine/dispatch.hpp"
#include "tools/common/host.hpp"
#include "tools/common/median.hpp"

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
  const double gates = gates_ != 0 ? gates_ : life_gates(kernel_);
  figures["gate_limit"] = best_ * static_cast<double>(vector_bits) / gates * cores;
  if (figures.contains("rate")) figures["share"] = figures["rate"] / figures["gate_limit"];
  return figures;
}

std::vector<std::string> fast_kernels() {
  std::vector<std::string> names;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.supported && !kernel.reference) names.emplace_back(kernel.name);
  }
  return names;
}

std::string default_fast_kernel() {
  const std::vector<std::string> fast = fast_kernels();
  const auto found = std::ranges::find(fast, default_kernel());
  return found != fast.end() ? *found : fast.front();
}

Control::Control() : engine_({.kernel = default_fast_kernel(), .skip_idle = false}) {
  fill_soup(board_);
}

void Control::follow() {
  if (rates_.empty() ||
      std::chrono::steady_clock::now() - sampled_at_ > std::chrono::milliseconds(25))
    sample();
}

void Control::sample() {
  constexpr int generations = 32;
  const auto step = [&] { return seconds_of([&] { engine_.step(board_, generations); }); };
  // The last workload has left the caches cold, and perhaps the wide vector units asleep.
  for (double warming = 0; warming < 0.0007;) warming += step();
  rates_.push_back(static_cast<double>(board_.width() * board_.height() * generations) / step());
  sampled_at_ = std::chrono::steady_clock::now();
}

double Control::rate() const { return cli::median(rates_); }

void add_spread(Figures& figures, std::vector<double> seconds) {
  if (seconds.size() < 3) return;
  const double best = std::ranges::min(seconds);
  figures.try_emplace("spread", 1 - best / cli::median(std::move(seconds)));
}

}  // namespace lanelife::bench
