#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "verify/trial.hpp"

namespace lanelife::verify {

/// Cases, and the answers to those that have been asked for. Subjects with one judge share them.
class Paper {
 public:
  /// Answers are worked out on up to `threads` threads.
  Paper(std::vector<Case> cases, int threads) : cases_(std::move(cases)), threads_(threads) {}

  /// The cases that the subject supports, of up to `max_updates` cell updates.
  std::vector<Question> questions_for(const Subject& subject, std::uint64_t max_updates);

 private:
  std::vector<Case> cases_;
  int threads_;
  std::map<reference::Step, std::map<const Case*, std::optional<Board>>> answers_;
};

}  // namespace lanelife::verify
