#include "jobs/long_run.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace lanelife::jobs {
namespace {

std::string csv_row(const Steppable& target) {
  const std::uint64_t population = target.population();
  const auto [width, height] = target.bounds().size;
  const double area = static_cast<double>(width) * static_cast<double>(height);
  const std::string density =
      target.bounds().finite() ? fmt::format("{}", static_cast<double>(population) / area) : "";
  return fmt::format("{},{},{}\n", target.generation(), population, density);
}

}  // namespace

LongRun::LongRun(Steppable& target, const RunPlan& plan, RunHooks hooks)
    : target_(target),
      plan_(plan),
      hooks_(std::move(hooks)),
      first_generation_(target.generation()) {}

bool LongRun::stop_requested() const { return hooks_.stop_requested && hooks_.stop_requested(); }

bool LongRun::checkpoint_is_due() const {
  return plan_.checkpoint_seconds && Clock::now() - saved_at_ >= Seconds(*plan_.checkpoint_seconds);
}

void LongRun::run(const std::function<void()>& sample) {
  StepOptions options;
  if (hooks_.stop_requested) {
    options.on_progress = [this](std::uint64_t /*done_in_this_call*/) {
      if (hooks_.on_progress) hooks_.on_progress(done());
      return !stop_requested() && !checkpoint_is_due();
    };
  }
  const std::uint64_t every = sample ? plan_.every.value_or(1) : UINT64_MAX;
  target_.expect(left());
  if (sample) sample();
  while (left() > 0 && !target_.anywhere(stop_requested())) {
    const std::uint64_t to_next_sample = std::min(left(), every - done() % every);
    const Clock::time_point start = Clock::now();
    const bool arrived = target_.step(to_next_sample, options) == to_next_sample;
    stepping_ += Clock::now() - start;
    if (arrived && sample) sample();

    if (left() == 0 || !target_.anywhere(checkpoint_is_due() && !stop_requested())) continue;
    saving_ = true;
    target_.save_checkpoint();
    saving_ = false;
    saved_at_ = Clock::now();
  }
}

void LongRun::run_with_csv(const std::function<std::size_t(std::string_view)>& write_some) {
  // A write for each row would take longer than a small board's generation.
  constexpr std::chrono::milliseconds between_writes{20};
  rows_ = "generation,population,density\n";
  Clock::time_point written_at{};
  std::uint64_t sampled = 0;
  run([&] {
    rows_ += csv_row(target_);
    sampled = done();
    // Ctrl-C ends the reader too, and that must not turn the stop into a failed write.
    const bool due = Clock::now() - written_at > between_writes && !stop_requested();
    if (left() == 0 || !target_.anywhere(due)) return;
    do {
      rows_.erase(0, write_some(rows_));
    } while (target_.anywhere(!rows_.empty()) && !target_.anywhere(stop_requested()));
    written_at = Clock::now();
  });
  if (sampled != done()) rows_ += csv_row(target_);
}

std::string stop_message(std::string_view cause, std::uint64_t generation,
                         const std::optional<std::filesystem::path>& saved_to) {
  if (!saved_to) return fmt::format("{}; stopped at generation {}", cause, generation);
  return fmt::format("{}; saved generation {} to {}", cause, generation, saved_to->string());
}

}  // namespace lanelife::jobs
