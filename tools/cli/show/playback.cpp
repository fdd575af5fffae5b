#include "tools/cli/show/playback.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include <fmt/core.h>

#include <lanelife/error.hpp>

namespace lanelife::cli {
namespace {

/// Equal for equal cells.
std::uint64_t fingerprint(const CellSet& cells, const Bounds& bounds) {
  if (const std::optional<ConstBoardView> board = cells.view(bounds.box())) return hash(*board);
  std::uint64_t sum = 0;
  cells.for_each_run([&](Point first, std::int64_t length) {
    const std::array run{first.x, first.y, length};
    sum += std::hash<std::string_view>()({reinterpret_cast<const char*>(run.data()), sizeof run});
  });
  return sum;
}

}  // namespace

Playback::Playback(Universe& universe, std::optional<std::uint64_t> steps)
    : universe_(universe), steps_(steps), cells_(universe.cells()) {
  if (steps) return;
  try {
    repeats_.emplace(universe);
  } catch (const Error& error) {
    throw Error(error.code(), error.what() + std::string("; with --steps it looks for none"));
  }
  look_for_repeat();
}

void Playback::advance(std::uint64_t most) {
  cells_ = {};  // First, so that there is one board fewer.
  done_ += universe_.step(steps_ ? std::min(most, *steps_ - done_) : most,
                          {.on_progress = [](std::uint64_t /*done*/) { return false; }});
  cells_ = universe_.cells();
  if (repeats_) look_for_repeat();
}

// The detector repeats the whole run again, which would pause the display for ever longer. So it is
// asked only once a frame seems to have been seen before.
void Playback::look_for_repeat() {
  if (fingerprints_.insert(fingerprint(cells_, universe_.bounds())).second) return;
  cycle_ = repeats_->cycle_by(done_);
}

std::string Playback::caption() const {
  const std::uint64_t generation = universe_.generation();
  std::string text = fmt::format("generation {}  population {}", generation, cells_.population());
  if (!cycle_) return text;
  return fmt::format("{}  period {} from generation {}", text, cycle_->period,
                     generation - done_ + cycle_->transient);
}

}  // namespace lanelife::cli
