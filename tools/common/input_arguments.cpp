#include "tools/common/input_arguments.hpp"

#include <algorithm>
#include <utility>

#include "io/stream/text.hpp"
#include "rule/bounds.hpp"
#include "system/files.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

Bounds soup_bounds(const InputArguments& arguments) {
  const std::optional<Bounds> suffix = arguments.rule ? arguments.rule->bounds : std::nullopt;
  if (suffix && arguments.size) {
    require_agreement({*arguments.size, "--size " + to_string(*arguments.size)},
                      {suffix->size, "the bounds in --rule, " + describe_bounds(suffix->size)});
  }
  const Bounds bounds = suffix.value_or(Bounds{.size = arguments.size.value_or(Size{})});
  if (!bounds.finite()) refuse("--soup needs --size WxH, or a --rule such as B3/S23:T64,64");
  return bounds;
}

}  // namespace

std::vector<Option> with_array_options(InputArguments& arguments, std::vector<Option> own) {
  own.insert(
      own.end(),
      {
          {"INPUT", "FILE", "A pattern file, an apgcode such as xq4_153, or - for standard input",
           store(arguments.file, parse_path)},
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
          {"--max-memory", "SIZE", "Such as 512M or 4G (default: most of what the process may use)",
           store(arguments.max_memory, parse_bytes)},
          flag("--no-skip", "Step idle regions too, to time the kernel alone", arguments.no_skip),
      });
  return own;
}

std::vector<Option> with_input_options(InputArguments& arguments, std::vector<Option> own) {
  io::Interpretation& chosen = arguments.interpretation;
  const auto set_invert = [&chosen](bool invert) {
    return [&chosen, invert](const std::string&) {
      if (chosen.invert() == !invert) refuse("give either --invert or --no-invert, not both");
      chosen.set_invert(invert);
    };
  };
  own = with_array_options(arguments, std::move(own));
  own.insert(
      own.end(),
      {
          {"--root", "TEXT", "Start from a census soup instead: this root's, at --index",
           [&arguments](const std::string& text) { arguments.root = text; }},
          {"--symmetry", "NAME", "That soup's, such as C2_4 or D8_1 (default: C1)",
           store(arguments.symmetry, jobs::CensusSoups::parse_symmetry)},
          {"--input-format", "NAME", "Such as rle, grid or coordinates (default: by the content)",
           [&chosen](const std::string& text) { chosen.set_input_format(text); }},
          {"--live-symbols", "TEXT", "The characters that are alive in a grid, such as @",
           [&chosen](const std::string& text) { chosen.set_live_symbols(text); }},
          {"--invert", "", "Swap an image's live and dead colours", set_invert(true)},
          {"--no-invert", "", "Keep them, even if most cells are then alive", set_invert(false)},
          {"--cell-pixels", "N", "The pixels from one cell of an image to the next (default: 1)",
           [&chosen](const std::string& text) {
             chosen.set_cell_pixels(
                 static_cast<std::int64_t>(std::min<std::uint64_t>(parse_count(text), INT64_MAX)));
           }},
      });
  return own;
}

Option output_option(std::optional<std::filesystem::path>& path) {
  return {"-o,--output", "FILE",
          "Save as .rle, .mc, .cells, .lif, .pbm, .png, .npy [.gz] or .apg; - is standard output",
          [&path](const std::string& text) {
            path = parse_output(text);
            if (has_extension(path, ".apg")) {
              system::OutputFile::check(*path);
            } else if (path != standard_output) {
              io::check_can_save(*path);
            }
          }};
}

bool has_extension(const std::optional<std::filesystem::path>& path, std::string_view extension) {
  return path && io::equal_in_any_case(path->extension().string(), extension);
}

std::optional<std::filesystem::path> input_path(const InputArguments& arguments) {
  return arguments.file == "-" ? "/dev/stdin" : arguments.file;
}

SoupOptions soup_options(const InputArguments& arguments) {
  return {.density = arguments.density.value_or(0),
          .seed = arguments.seed.value_or(0),
          .index = arguments.index.value_or(0)};
}

io::ReadOptions read_options(const InputArguments& arguments) {
  io::ReadOptions options{
      .size = arguments.size, .max_memory = arguments.max_memory, .on_warning = warn};
  if (arguments.rule) {
    options.rule = arguments.rule->rule;
    options.bounds = arguments.rule->bounds;
  }
  return options;
}

EngineOptions engine_options(const InputArguments& arguments) {
  return {.kernel = arguments.kernel,
          .threads = arguments.threads,
          .max_memory = arguments.max_memory,
          .skip_idle = !arguments.no_skip};
}

jobs::Source source_of(const InputArguments& arguments) {
  jobs::Source source{arguments.file, soup_options(arguments), read_options(arguments),
                      arguments.interpretation};
  if (arguments.density && arguments.file) refuse("give either an input file or --soup, not both");
  if (arguments.root && (arguments.density || arguments.file))
    refuse("--root gives the cells, so it takes neither an input file nor --soup");
  if (arguments.seed && !arguments.density) refuse("--seed needs --soup");
  if (arguments.symmetry && !arguments.root) refuse("--symmetry needs --root");
  if (!arguments.density && !arguments.root) {
    if (arguments.index) refuse("--index needs --soup or --root");
    if (!arguments.file) refuse("an input is required: a file, - for standard input, or --soup");
    return source;
  }
  const io::Interpretation& chosen = arguments.interpretation;
  if (chosen.input_format() || chosen.live_symbols() || chosen.invert() || chosen.cell_pixels()) {
    refuse("--input-format, --live-symbols, --invert and --cell-pixels need an input file");
  }
  if (arguments.density) {
    source.reading.bounds = soup_bounds(arguments);
    return source;
  }
  if (arguments.size || !source.reading.bounds.value_or(Bounds{}).whole_plane())
    refuse("the soups of --root lie on the unbounded plane, so they take no bounds");
  source.census.emplace(*arguments.root, arguments.symmetry.value_or("C1"));
  return source;
}

Option& option_named(std::vector<Option>& options, std::string_view names) {
  return *std::ranges::find(options, names, &Option::names);
}

jobs::Simulation start_simulation(const InputArguments& arguments,
                                  std::optional<jobs::Destination> destination) {
  return {source_of(arguments), engine_options(arguments), std::move(destination)};
}

}  // namespace lanelife::cli
