// What `run` is asked to do, in one process or on many.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/cli/long_run.hpp"
#include "tools/cli/world.hpp"

namespace lanelife::cli {

struct RunArguments {
  WorldArguments world;
  LongRunOptions run;
  bool json = false;
  std::optional<std::uint64_t> every;
};

/// `output` is the option that fills `arguments.run.output`.
std::vector<Option> run_options(RunArguments& arguments, Option output);

/// Throws for options that do not go together.
void check_together(const RunArguments& arguments, bool has_frames = false);

}  // namespace lanelife::cli
