#include <memory>

#include "tools/cli/commands.hpp"
#include "tools/cli/still.hpp"
#include "tools/cli/world.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

struct ConvertArguments {
  WorldArguments world;
  std::optional<std::filesystem::path> output;
  std::optional<Scale> scale;
};

/// Needs no universe, so a few cells in enormous bounds take little memory.
ExitStatus convert(const ConvertArguments& arguments) {
  const Painter painter = still_painter(arguments.scale, arguments.output, arguments.world);
  if (painter.paint) {
    painter.paint(*arguments.output, read_input(arguments.world));
    return ExitStatus::done;
  }
  io::save(*arguments.output, read_input(arguments.world),
           {.max_memory = arguments.world.max_memory, .on_warning = warn});
  return ExitStatus::done;
}

}  // namespace

Command convert_command() {
  const auto arguments = std::make_shared<ConvertArguments>();
  return {
      .name = "convert",
      .summary = "Write a pattern or a soup in another format",
      .examples = {"lanelife convert patterns/gosper-gun.rle -o gun.pbm",
                   "lanelife convert patterns/glider.rle --size 20x20 -o glider-on-a-torus.rle",
                   "lanelife convert --soup 0.3 --size 256x256 --seed 7 -o soup.rle"},
      .options = with_world_options(arguments->world, {required(output_option(arguments->output)),
                                                       scale_option(arguments->scale)}),
      .run = [arguments] { return convert(*arguments); },
  };
}

}  // namespace lanelife::cli
