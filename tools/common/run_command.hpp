// The `run` command, in one process or on many: its options, and its summary.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/universe.hpp>

#include "jobs/long_run.hpp"
#include "tools/common/input_arguments.hpp"

namespace lanelife::cli {

struct RunArguments {
  InputArguments input;
  jobs::RunPlan plan;
  std::optional<std::filesystem::path> output;
  bool csv = false;
  bool json = false;
};

/// `output` is the option that fills `arguments.output`.
std::vector<Option> run_options(RunArguments& arguments, Option output);

/// Throws for options that do not go together.
void check_together(const RunArguments& arguments, bool has_frames = false);

/// What `run` and `settle` print at the end.
struct RunSummary {
  /// By name. A value is empty if it is not known.
  using Figures = std::vector<std::pair<std::string, std::optional<std::uint64_t>>>;

  /// Of a Universe, or of an mpi::Universe.
  RunSummary(const auto& universe, std::chrono::duration<double> stepping, Figures others = {})
      : generation(universe.generation()),
        population(universe.population()),
        box(universe.bounding_box()),
        rule{universe.rule(), universe.bounds()},
        kernel(universe.kernel()),
        threads(universe.threads()),
        seconds(stepping.count()),
        more(std::move(others)) {}

  std::uint64_t generation;
  std::uint64_t population;
  std::optional<Box> box;
  RuleString rule;
  std::string_view kernel;
  int threads;
  double seconds;
  Figures more;
};

/// As a table, or as one JSON object, where print_beside() puts it.
void print_summary(const RunSummary& summary, bool json, bool output_is_taken = false);

}  // namespace lanelife::cli
