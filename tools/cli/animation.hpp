// `run -o FILE.gif`
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "tools/cli/picture.hpp"
#include "tools/cli/run_arguments.hpp"

namespace lanelife::cli {

struct PictureArguments {
  std::optional<Scale> scale;
  std::optional<std::chrono::milliseconds> delay;
};

/// The options of `run`, with those for pictures.
std::vector<Option> run_options(RunArguments& arguments, PictureArguments& picture);

/// Throws for options that do not go together.
void check_together(const RunArguments& arguments, const PictureArguments& picture);

/// Steps the world and writes its frames. Returns the time spent stepping, or reports an interrupt
/// and returns nothing.
std::optional<std::chrono::duration<double>> animate(World& world, const RunArguments& arguments,
                                                     const PictureArguments& picture);

}  // namespace lanelife::cli
