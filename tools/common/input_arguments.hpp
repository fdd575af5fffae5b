// The options of every command that takes an INPUT, and their meaning in the library's terms.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/simulation.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {

struct InputArguments {
  std::optional<std::filesystem::path> file;
  std::optional<double> density;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> index;
  std::optional<std::string> root;
  std::optional<std::string> symmetry;
  std::optional<Size> size;
  std::optional<RuleString> rule;
  io::Interpretation interpretation;
  std::string kernel;
  int threads = 0;
  std::uint64_t max_memory = 0;
  bool no_skip = false;
};

/// A command's `own` options, followed by those that fill `arguments`.
std::vector<Option> with_input_options(InputArguments& arguments, std::vector<Option> own);

/// The same without --input-format and its like, for a command that reads only arrays.
std::vector<Option> with_array_options(InputArguments& arguments, std::vector<Option> own);

/// It must be there.
Option& option_named(std::vector<Option>& options, std::string_view names);

/// -o, which refuses a path that cannot be written before any work is done.
Option output_option(std::optional<std::filesystem::path>& path);

/// In any case of letters. `extension` is like ".png".
bool has_extension(const std::optional<std::filesystem::path>& path, std::string_view extension);

/// The input file, with a path for standard input too, since the shell may have opened a file as
/// that.
std::optional<std::filesystem::path> input_path(const InputArguments& arguments);

SoupOptions soup_options(const InputArguments& arguments);
io::ReadOptions read_options(const InputArguments& arguments);
/// Without a rule or edges, which the input may give.
EngineOptions engine_options(const InputArguments& arguments);

/// Throws unless there is one of a file, a soup with a size, and the root of a census.
jobs::Source source_of(const InputArguments& arguments);
jobs::Simulation start_simulation(const InputArguments& arguments,
                                  std::optional<jobs::Destination> destination = {});

}  // namespace lanelife::cli
