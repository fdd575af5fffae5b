// Something to be checked. A new way of stepping is one more function that returns a Subject.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/verify.hpp>

#include "engine/dispatch.hpp"
#include "reference/reference.hpp"
#include "verify/harness.hpp"
#include "verify/plan.hpp"

namespace lanelife::verify {

struct Fault {
  std::string cause;
  std::optional<Board> actual{};
};

struct Subject {
  std::string name;
  /// Makes the call, and says what was wrong with it. Empty if the subject cannot run here.
  std::function<std::optional<Fault>(const Case& call, const Board& expected)> run{};
  std::function<bool(const Case& call)> supports = [](const Case&) { return true; };
  /// A slow subject is spared the planned cases of more cell updates than this.
  std::uint64_t max_updates = UINT64_MAX;
  reference::Step judge = reference::step_scalar;
};

Subject engine_subject(const engine::KernelEntry& entry);
Subject plugin_subject(const Plugin& plugin);

/// Runs the cases of one plan on all of the subjects, working out each answer once.
std::vector<Result> check_subjects(const std::vector<Subject>& subjects, const Scope& scope,
                                   const Harness& harness);

/// In reading order. The boards have the same size.
std::optional<Point> first_difference(const Board& a, const Board& b);

}  // namespace lanelife::verify
