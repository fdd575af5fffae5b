// Running cases on a subject, in isolation if there is any.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "verify/subject.hpp"

namespace lanelife::verify {

struct Question {
  const Case* call;
  const Board* expected;
};

struct Trial {
  std::size_t cases = 0;  ///< Those that ran. Only the last can have failed.
  std::optional<Failure> failure{};
  bool timed_out = false;
  std::chrono::duration<double> time{};
};

struct Exam {
  const Subject* subject;
  std::vector<Question> questions;  ///< At least one.
};

/// A trial for each exam. An isolation may run them side by side.
std::vector<Trial> run_trials(std::span<const Exam> exams, const Isolation& isolation,
                              std::chrono::milliseconds patience);

Trial run_trial(const Subject& subject, const Case& call, const Isolation& isolation,
                std::chrono::milliseconds patience);

/// `cells` after some generations in the case's world.
Board advanced(Board cells, std::uint64_t generations, const Case& call, reference::Step judge);

}  // namespace lanelife::verify
