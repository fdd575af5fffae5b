#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>

#include <lanelife/history.hpp>
#include <lanelife/universe.hpp>

namespace lanelife::cli {

/// The generations that `show` goes through: so many steps, or else until the world repeats.
class Playback {
 public:
  Playback(Universe& universe, std::optional<std::uint64_t> steps);

  [[nodiscard]] const Universe& universe() const { return universe_; }
  [[nodiscard]] const CellSet& cells() const { return cells_; }
  [[nodiscard]] bool ended() const { return cycle_ || done_ == steps_; }
  /// "generation 2  population 3  period 2 from generation 0"
  [[nodiscard]] std::string caption() const;

  /// By at least one generation and at most `most`: a slow world goes less far, to answer in time.
  void advance(std::uint64_t most);

 private:
  void look_for_repeat();

  Universe& universe_;
  std::optional<std::uint64_t> steps_;
  std::uint64_t done_ = 0;
  CellSet cells_;
  std::optional<RepeatDetector> repeats_;
  std::unordered_set<std::uint64_t> fingerprints_;  // Of the frames so far.
  std::optional<Cycle> cycle_;
};

}  // namespace lanelife::cli
