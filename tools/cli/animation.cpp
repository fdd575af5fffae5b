#include "tools/cli/animation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "system/files.hpp"
#include "tools/cli/picture_files.hpp"
#include "tools/cli/still.hpp"
#include "tools/common/console.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/common/values.hpp"

namespace lanelife::cli {
namespace {

constexpr std::chrono::milliseconds default_delay{50};
constexpr std::uint64_t most_default_intervals = 500;

/// A GIF counts hundredths of a second in 16 bits, and browsers slow down anything under two.
std::chrono::milliseconds parse_delay(const std::string& text) {
  const std::uint64_t delay = parse_count(text);
  if (delay < 20 || delay > 655'350 || delay % 10 != 0) {
    refuse(fmt::format("expected a multiple of 10 from 20 to 655350, not '{}'", text));
  }
  return std::chrono::milliseconds(delay);
}

Option output_or_gif_option(std::optional<std::filesystem::path>& path) {
  Option option = output_option(path);
  option.help = "Save as .rle, .mc, .cells, .lif, .pbm, .png or .npy [.gz], or animate as .gif";
  option.accept = [&path, accept_board = option.accept](const std::string& text) {
    path = parse_path(text);
    if (has_extension(path, ".gif")) {
      require_giflib();
      system::OutputFile::check(*path);
    } else {
      accept_board(text);
    }
  };
  return option;
}

/// Visits the start, every interval from there, and the end. An interrupt stops it sooner.
void for_each_frame(LongRun& run, const RunArguments& arguments, const auto& visit) {
  const std::uint64_t steps = std::max<std::uint64_t>(arguments.run.steps, 1);
  const std::uint64_t every = arguments.every.value_or((steps - 1) / most_default_intervals + 1);
  visit();
  while (run.left() > 0) {
    const std::uint64_t left_at_frame = run.left() - std::min(every, run.left());
    run.advance(every);
    if (run.left() != left_at_frame) return;
    visit();
  }
}

/// Holds every frame. Where a side is endless, that takes a rehearsal of the run.
Box window_for(World& world, const RunArguments& arguments) {
  const Bounds& bounds = world.universe().bounds();
  if (bounds.finite()) return bounds.box();
  World copy = world.copy();
  LongRun rehearsal(copy, arguments.run);
  Camera camera(bounds, {});
  Box window;
  for_each_frame(rehearsal, arguments,
                 [&] { window = camera.on_paper(copy.universe().bounding_box()).window; });
  return window;
}

}  // namespace

std::vector<Option> run_options(RunArguments& arguments, PictureArguments& picture) {
  std::vector<Option> options = run_options(arguments, output_or_gif_option(arguments.run.output));
  const auto every = std::ranges::find(options, "--every", &Option::names);
  every->help = "Generations between the rows of --csv (default: 1) or a GIF's frames";
  options.insert(every + 1, {scale_option(picture.scale),
                             {"--delay", "MS", "Milliseconds for each frame of a GIF (default: 50)",
                              store(picture.delay, parse_delay)}});
  return options;
}

void check_together(const RunArguments& arguments, const PictureArguments& picture) {
  const bool gif = has_extension(arguments.run.output, ".gif");
  const bool csv = arguments.run.prints_rows;
  if (picture.delay && !gif) refuse("--delay needs -o FILE.gif");
  if (arguments.every && !gif && !csv) refuse("--every needs --csv or -o FILE.gif");
  if (gif && csv) refuse("give either --csv or -o FILE.gif, not both");
  if (arguments.run.checkpoint_seconds && (gif || picture.scale)) {
    refuse("--checkpoint needs a file that can be resumed, not a GIF or a picture with --scale");
  }
  check_together(arguments, gif);
}

std::optional<std::chrono::duration<double>> animate(World& world, const RunArguments& arguments,
                                                     const PictureArguments& picture) {
  const std::filesystem::path& path = *arguments.run.output;
  const Box window = window_for(world, arguments);
  if (interrupted()) {
    report("interrupted before the first frame; did not write " + path.string());
    return std::nullopt;
  }
  const Scale scale = picture.scale.value_or(default_scale(window.size()));
  GifFile gif(path, Picture(window, scale, arguments.world.max_memory),
              picture.delay.value_or(default_delay));

  std::uint64_t frames = 0;
  std::uint64_t generation = 0;
  {  // The progress line goes before the report comes.
    LongRun run(world, arguments.run);
    for_each_frame(run, arguments, [&] {
      gif.add_frame(world.universe().cells());
      generation = world.universe().generation();
      ++frames;
    });
    gif.commit();
    if (run.left() == 0) return run.stepping();
  }
  report(fmt::format("interrupted; saved {} {}, up to generation {}, to {}", frames,
                     frames == 1 ? "frame" : "frames", generation, path.string()));
  return std::nullopt;
}

}  // namespace lanelife::cli
