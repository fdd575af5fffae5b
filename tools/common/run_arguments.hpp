// What `run` is asked to do, in one process or on many.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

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

}  // namespace lanelife::cli
