#include "bench/measure/batch_measurement.hpp"

#include <algorithm>
#include <stdexcept>

#include <lanelife/settle.hpp>

#include "bench/measure/machine.hpp"

namespace lanelife::bench {
namespace {

constexpr std::uint64_t batch_generations = 256;
/// So many of the same soups are also settled one by one, for comparison.
constexpr std::size_t boards_settled_alone = 512;

}  // namespace

BatchMeasurement::BatchMeasurement(const BatchWorkload& work)
    : work_(work),
      engine_({.kernel = work.kernel}),
      batch_(work.size, work.count),
      logic_(work.kernel) {
  check();
}

void BatchMeasurement::check() {
  fill_soups(batch_);
  std::vector<std::optional<Cycle>> cycles;
  if (work_.settles) {
    cycles = engine_.settle(batch_);
  } else {
    engine_.step(batch_, batch_generations);
  }

  Engine scalar({.kernel = "scalar"});
  const std::size_t apart = work_.count / 8 - 1;  // Odd, so that the sample is in every lane.
  for (std::size_t i = 0; i < work_.count; i += apart) {
    Board board = soup(work_.size, {.index = i});
    if (!work_.settles) scalar.step(board, batch_generations);
    if ((work_.settles && settle(scalar, board) != cycles[i]) || board != batch_[i]) {
      throw std::runtime_error("board " + std::to_string(i) + " differs from scalar's");
    }
  }
}

double BatchMeasurement::run() {
  fill_soups(batch_);
  const double seconds = work_.settles
                             ? seconds_of([&] { engine_.settle(batch_); })
                             : seconds_of([&] { engine_.step(batch_, batch_generations); });
  best_rate_ = std::max(best_rate_, static_cast<double>(work_.count) / seconds);
  ++runs_;

  if (work_.settles) {
    Engine engine({.kernel = work_.kernel});
    fill_soups(batch_.slice(0, boards_settled_alone));
    const double alone = seconds_of([&] {
      for (std::size_t i = 0; i < boards_settled_alone; ++i) settle(engine, batch_[i]);
    });
    best_rate_alone_ = std::max(best_rate_alone_, boards_settled_alone / alone);
  } else {
    for (double sampled = 0; sampled < seconds / 10;) sampled += logic_.sample();
  }
  return seconds;
}

Figures BatchMeasurement::figures() const {
  const auto cells = static_cast<double>(work_.size.width * work_.size.height);
  Figures figures{{"cells", cells}, {"runs", runs_}, {"board_rate", best_rate_}};
  if (work_.settles) {
    figures["board_rate_alone"] = best_rate_alone_;
  } else {
    figures["rate"] = best_rate_ * cells * batch_generations;
    figures["logic_rate"] = logic_.operations_per_second();
    figures["gate_limit"] = logic_.gate_limit();
    figures["share"] = figures["rate"] / logic_.gate_limit();
  }
  return figures;
}

}  // namespace lanelife::bench
