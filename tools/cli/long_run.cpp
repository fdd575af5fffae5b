#include "tools/cli/long_run.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "tools/cli/terminal.hpp"
#include "tools/common/interrupt.hpp"

namespace lanelife::cli {

LongRun::LongRun(World& world, const LongRunOptions& options)
    : world_(world), options_(options), first_generation_(world.universe().generation()) {
  // Rows on the terminal show the progress themselves.
  if (!options.prints_rows || !Terminal::available())
    progress_.emplace(options.steps, "generations");
  // With nothing to save, flush or wipe, a signal may as well end the program where it is.
  if (!options.output && !options.prints_rows && !progress_->shown()) return;
  catch_interrupts();
  watching_.on_progress = [this](std::uint64_t /*done*/) {
    if (progress_) progress_->update(options_.steps - left());
    return !interrupted() && !checkpoint_is_due();
  };
}

std::uint64_t LongRun::left() const {
  return options_.steps - (world_.universe().generation() - first_generation_);
}

bool LongRun::checkpoint_is_due() const {
  return options_.checkpoint_seconds &&
         Clock::now() - saved_at_ >= std::chrono::duration<double>(*options_.checkpoint_seconds);
}

void LongRun::advance(std::uint64_t most) {
  for (most = std::min(most, left()); most > 0 && !interrupted();) {
    const Clock::time_point start = Clock::now();
    most -= world_.universe().step(most, watching_);
    stepping_ += Clock::now() - start;

    if (!options_.output || !checkpoint_is_due() || left() == 0 || interrupted()) continue;
    saving_ = true;
    world_.save_checkpoint(*options_.output);
    saving_ = false;
    saved_at_ = Clock::now();
  }
}

std::string LongRun::rescue(const std::exception& error) && {
  progress_.reset();
  const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  std::string cause = out_of_memory ? "out of memory" : error.what();
  if (saving_ || left() == options_.steps) return cause;
  return save_unfinished(std::move(world_), options_.output, cause);
}

std::string save_unfinished(World&& world, const std::optional<std::filesystem::path>& output,
                            const std::string& cause) {
  const std::uint64_t generation = world.universe().generation();
  if (!output) return fmt::format("{}; stopped at generation {}", cause, generation);
  try {
    std::move(world).save(*output);
  } catch (const Error& error) {
    throw Error(error.code(), cause + "; " + error.what());
  }
  return fmt::format("{}; saved generation {} to {}", cause, generation, output->string());
}

}  // namespace lanelife::cli
