#include "tools/cli/world.hpp"

#include <iostream>
#include <utility>

#include <lanelife/kernels.hpp>
#include <lanelife/soup.hpp>

#include "tools/common/console.hpp"
#include "tools/common/values.hpp"

namespace lanelife::cli {
namespace {

Bounds soup_bounds(const WorldArguments& arguments) {
  const std::optional<Bounds> suffix = arguments.rule ? arguments.rule->bounds : std::nullopt;
  if (suffix && arguments.size && suffix->size != *arguments.size) {
    refuse("--size " + to_string(*arguments.size) + " disagrees with the bounds in --rule, " +
           to_string(suffix->size));
  }
  const Bounds bounds = suffix.value_or(Bounds{.size = arguments.size.value_or(Size{})});
  if (!bounds.finite()) refuse("--soup needs --size WxH, or a --rule such as B3/S23:T64,64");
  return bounds;
}

io::Pattern make_soup(const WorldArguments& arguments) {
  io::Pattern pattern = empty_world(arguments);
  Board board(pattern.bounds.size, arguments.max_memory);
  fill_soup(board, soup_options(arguments));
  pattern.cells = CellSet(std::move(board), pattern.bounds.box().corner());
  return pattern;
}

io::Pattern read_file(const WorldArguments& arguments) {
  const io::ReadOptions options = read_options(arguments);
  if (*arguments.input != "-") return io::load(*arguments.input, options);
  std::ios::sync_with_stdio(false);  // Gives std::cin a buffer.
  return io::read(std::cin, "standard input", options);
}

/// Moves the pattern's cells into a universe.
Universe universe_of(io::Pattern& pattern, const WorldArguments& arguments) {
  return Universe(std::move(pattern.cells), {.rule = pattern.rule,
                                             .bounds = pattern.bounds,
                                             .generation = pattern.generation,
                                             .kernel = arguments.kernel,
                                             .threads = arguments.threads,
                                             .max_memory = arguments.max_memory,
                                             .skip_idle = !arguments.no_skip});
}

/// Reads the input into `pattern`, and starts a universe from it.
Universe start(WorldArguments arguments, io::Pattern& pattern) {
  // Asked first, so that a bad LANELIFE_KERNEL is found before a large input is read.
  if (arguments.kernel.empty()) arguments.kernel = default_kernel();
  // An empty world touches no memory, so one that is over the limit is refused before the filling.
  if (arguments.density && !arguments.input) {
    pattern = empty_world(arguments);
    universe_of(pattern, arguments);
  }
  pattern = read_input(arguments);
  return universe_of(pattern, arguments);
}

/// "a.pbm.rle", or else "a.pbm.2.rle" and so on.
std::filesystem::path unused_rle_beside(const std::filesystem::path& path) {
  std::filesystem::path name = path.string() + ".rle";
  for (int number = 2; std::filesystem::exists(name); ++number) {
    name = path.string() + "." + std::to_string(number) + ".rle";
  }
  return name;
}

}  // namespace

std::vector<Option> with_world_options(WorldArguments& arguments, std::vector<Option> own) {
  own.insert(
      own.end(),
      {
          {"INPUT", "FILE", "A pattern file, an apgcode such as xq4_153, or - for standard input",
           store(arguments.input, parse_path)},
          {"--soup", "DENSITY", "Start from random cells instead, each alive with this chance",
           store(arguments.density, parse_density)},
          {"--seed", "N", "The soup's seed (default: 0)", store(arguments.seed, parse_count)},
          {"--index", "I", "Which of that seed's soups (default: 0)",
           store(arguments.index, parse_count)},
          {"--size", "WxH", "Bounds, with the file's kind of edges or else a torus",
           store(arguments.size, parse_size)},
          {"--rule", "RULE",
           "Such as B36/S23, HighLife or B2-a/S12; a suffix sets the bounds: Life:P100,80",
           store(arguments.rule, RuleString::parse)},
          {"--kernel", "K", "One of `lanelife kernels` (default: $LANELIFE_KERNEL or the fastest)",
           store(arguments.kernel, parse_kernel)},
          {"--threads", "N", "The most threads to use (default: 0, one for each core)",
           store(arguments.threads, parse_threads)},
          {"--max-memory", "SIZE",
           "Such as 512M or 4G (default: what the machine or container has)",
           store(arguments.max_memory, parse_bytes)},
          flag("--no-skip", "Step idle regions too, to time the kernel alone", arguments.no_skip),
      });
  return own;
}

Option output_option(std::optional<std::filesystem::path>& path) {
  return {"-o,--output", "FILE",
          "Save the result, as .rle, .mc, .cells, .lif, .pbm, .png or .npy [.gz]",
          [&path](const std::string& text) {
            path = parse_path(text);
            io::check_can_save(*path);
          }};
}

void check_input(const WorldArguments& arguments) {
  if (arguments.density) {
    if (arguments.input) refuse("give either an input file or --soup, not both");
    return;
  }
  if (arguments.seed) refuse("--seed needs --soup");
  if (arguments.index) refuse("--index needs --soup");
  if (!arguments.input) refuse("an input is required: a file, - for standard input, or --soup");
}

io::Pattern empty_world(const WorldArguments& arguments) {
  return {.cells = {},
          .rule = arguments.rule ? arguments.rule->rule : Rule(),
          .bounds = soup_bounds(arguments)};
}

SoupOptions soup_options(const WorldArguments& arguments) {
  return {.density = *arguments.density,
          .seed = arguments.seed.value_or(0),
          .index = arguments.index.value_or(0)};
}

io::ReadOptions read_options(const WorldArguments& arguments) {
  io::ReadOptions options{
      .size = arguments.size, .max_memory = arguments.max_memory, .on_warning = warn};
  if (arguments.rule) {
    options.rule = arguments.rule->rule;
    options.bounds = arguments.rule->bounds;
  }
  return options;
}

bool is_input(const WorldArguments& arguments, const std::optional<std::filesystem::path>& output) {
  std::error_code missing;
  return arguments.input && output &&
         std::filesystem::equivalent(*arguments.input, *output, missing);
}

io::Pattern read_input(const WorldArguments& arguments) {
  check_input(arguments);
  return arguments.density ? make_soup(arguments) : read_file(arguments);
}

World::World(const WorldArguments& arguments, Painter painter)
    : arguments_(arguments), universe_(start(arguments, pattern_)), painter_(std::move(painter)) {
  if (painter_.check) painter_.check(pattern_.bounds);
}

World::World(WorldArguments arguments, io::Pattern pattern)
    : arguments_(std::move(arguments)),
      pattern_(std::move(pattern)),
      universe_(universe_of(pattern_, arguments_)) {}

World World::copy() const {
  return {arguments_,
          {.cells = universe_.cells(),
           .rule = pattern_.rule,
           .bounds = pattern_.bounds,
           .generation = universe_.generation()}};
}

void World::save(const std::filesystem::path& path) && {
  pattern_.generation = universe_.generation();
  pattern_.cells = std::move(universe_).cells();
  write(path, warn);
}

void World::save_checkpoint(const std::filesystem::path& path) {
  // A board is lent to the file, since a copy of it might not fit.
  const bool lend = pattern_.bounds.finite();
  pattern_.generation = universe_.generation();
  pattern_.cells = lend ? std::move(universe_).cells() : universe_.cells();
  write(path, {});  // The last save gives the warnings, once.
  if (lend) universe_ = universe_of(pattern_, arguments_);
  pattern_.cells = {};
}

void World::write(const std::filesystem::path& path, const io::WarningHandler& on_warning) const {
  try {
    if (painter_.paint) {
      painter_.paint(path, pattern_);
    } else {
      io::save(path, pattern_, {.max_memory = arguments_.max_memory, .on_warning = on_warning});
    }
  } catch (const Error& error) {
    // Scattered cells can be too much for an image, but RLE needs no memory.
    const bool too_wide = painter_.paint && error.code() == ErrorCode::invalid_argument;
    if (error.code() != ErrorCode::memory_limit && !too_wide) throw;
    const std::filesystem::path spare = unused_rle_beside(path);
    io::save(spare, pattern_);
    throw Error(error.code(), "cannot write " + path.string() + ": " + error.what() +
                                  "; saved to " + spare.string() + " instead");
  }
}

}  // namespace lanelife::cli
