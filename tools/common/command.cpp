// CLI11 splits the arguments and lays out the help. The checks are made here, so that the message
// names the first cause: a misspelt option, say, and not the required one that it was meant to be.
#include "tools/common/command.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <exception>
#include <limits>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <lanelife/bounds.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/version.hpp>

#include "io/stream/text.hpp"
#include "runtime/memory.hpp"
#include "system/files.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

std::string examples_section(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  " + example;
  return text;
}

void declare_options(const Command& command, CLI::App& parser) {
  parser.footer(examples_section(command.examples));
  for (const Option& option : command.options) {
    const std::string help = option.help + (option.required ? " (required)" : "");
    if (option.value.empty()) {
      parser.add_flag(option.names)->description(help)->disable_flag_override();
    } else {
      const bool positional = !option.names.starts_with('-');
      CLI::Option* const declared = parser.add_option(option.names, CLI::callback_t{}, help);
      declared->type_name(positional ? "" : option.value);
      declared->take_last();  // Lets a repeat through, for accept() to report.
      if (option.value.ends_with("...") && option.repeatable) declared->allow_extra_args();
    }
  }
}

void declare(const Command& program, CLI::App& parser) {
  if (program.commands.empty()) return declare_options(program, parser);
  parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
  parser.group("Commands");
  parser.require_subcommand(0, 1);
  std::vector<std::string> examples;
  for (const Command& command : program.commands) {
    declare(command, *parser.add_subcommand(command.name, command.summary));
    examples.push_back(command.examples.front());
  }
  parser.footer(examples_section(examples) + "\n\n`" + program.name +
                " COMMAND --help` gives a command's options and more examples.");
}

/// `usage` is the start of the command line, and `noun` says what a stray word was taken for.
void refuse_extras(const CLI::App& parser, const std::string& usage, const std::string& noun) {
  for (const std::string& extra : parser.remaining()) {
    if (extra == "--") continue;
    const bool is_option = extra.size() > 1 && extra.starts_with('-');
    refuse((is_option ? "unknown option" : noun) + " '" + extra + "'; see " + usage + " --help");
  }
}

void accept(const Option& option, const CLI::App& parser) {
  const std::string name = option.names.substr(0, option.names.find(','));
  const std::vector<std::string>& values = parser.get_option(name)->results();
  if (values.empty() && option.required) refuse(name + " " + option.value + " is required");
  if (values.size() > 1 && !option.value.empty() && !option.repeatable) {
    refuse(name + " is given more than once");
  }
  for (const std::string& value : values) {
    try {
      option.accept(value);
    } catch (const Error& error) {
      refuse(name + ": " + error.what());
    }
  }
}

ExitStatus run(const Command& command, const CLI::App& parser, const std::string& usage) {
  refuse_extras(parser, usage, command.run ? "unexpected argument" : "unknown command");
  for (const Option& option : command.options) accept(option, parser);
  for (const Command& inner : command.commands) {
    const CLI::App& arguments = *parser.get_subcommand(inner.name);
    if (arguments.parsed()) return run(inner, arguments, usage + " " + inner.name);
  }
  if (!command.run) refuse("a command is required; see " + usage + " --help");
  return command.run();
}

constexpr std::uint64_t max_threads = 4096;

/// "2500" for "2.5e3", and any other text as it is. Moving digits is exact, as a double is not.
std::string without_exponent(std::string_view text) {
  constexpr std::size_t most_digits = 40;
  const std::size_t mark = text.find_first_of("eE");
  if (mark == std::string_view::npos) return std::string(text);
  const std::size_t point = std::min(text.find('.'), mark);
  std::string_view power = text.substr(mark + 1);
  if (power.starts_with('+')) power.remove_prefix(1);
  const auto places = number_within<std::size_t>(power, 0, most_digits);
  std::string fraction(point < mark ? text.substr(point + 1, mark - point - 1) : "");
  if (point == 0 || !places || fraction.find_first_not_of('0', *places) != std::string::npos) {
    return std::string(text);
  }
  fraction.resize(*places, '0');
  return std::string(text.substr(0, point)) + fraction;
}

std::uint64_t parse_up_to(std::string_view text, std::uint64_t most) {
  if (const auto number = number_within<std::uint64_t>(without_exponent(text), 0, most)) {
    return *number;
  }
  refuse_value(text, fmt::format("a whole number from 0 to {}", most));
}

/// As in GNU tools, K and KiB are 1024 bytes and KB is 1000.
std::optional<double> bytes_in_unit(std::string unit) {
  std::ranges::transform(unit, unit.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  if (unit.empty() || unit == "B") return 1;
  const std::size_t prefix = std::string_view("KMGT").find(unit.front());
  if (prefix == std::string_view::npos) return std::nullopt;
  const std::string rest = unit.substr(1);
  if (rest.empty() || rest == "IB") return std::pow(1024, prefix + 1);
  if (rest == "B") return std::pow(1000, prefix + 1);
  return std::nullopt;
}

/// Where writing would make the file. weakly_canonical alone stops at a dangling link.
std::filesystem::path future_place(const std::filesystem::path& start) {
  const std::filesystem::path path = system::link_chain(start).back();
  std::error_code unknown;
  const std::filesystem::path place = weakly_canonical(absolute(path, unknown), unknown);
  return unknown ? path : place;
}

}  // namespace

ExitStatus dispatch(const Command& program, int argc, const char* const* argv) {
  CLI::App parser(program.summary, program.name);
  parser.get_formatter()->column_width(24);
  parser.allow_extras();
  parser.set_version_flag("--version", program.name + " " + std::string(version()),
                          "Print the version and exit");
  declare(program, parser);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print(parser.help());
    return ExitStatus::done;
  } catch (const CLI::CallForVersion& version_line) {
    print(std::string(version_line.what()) + "\n");
    return ExitStatus::done;
  }
  return run(program, parser, program.name);
}

int execute(const Command& program, int argc, const char* const* argv) {
  try {
    return static_cast<int>(dispatch(program, argc, argv));
  } catch (const std::exception& error) {
    report(runtime::cause_of(error));
    return static_cast<int>(ExitStatus::bad_input);
  }
}

// Not std::from_chars, which macOS has for floating point only from version 26.
std::optional<double> number_within(std::string_view text, double least, double most) {
  const std::string digits(text);
  if (digits.empty() || digits.starts_with('+') || !io::has_only(digits, "0123456789.eE+-"))
    return std::nullopt;
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(digits.c_str(), &end);
  const bool is_valid = errno == 0 && *end == 0 && least <= number && number <= most;
  return is_valid ? std::optional(number) : std::nullopt;
}

void refuse_value(std::string_view text, std::string_view expected) {
  refuse(fmt::format("expected {}, not '{}'", expected, text));
}

std::uint64_t parse_count(std::string_view text) {
  return parse_up_to(text, std::numeric_limits<std::uint64_t>::max());
}

int parse_threads(std::string_view text) {
  return static_cast<int>(parse_up_to(text, max_threads));
}

double parse_density(std::string_view text) {
  if (const auto density = number_within(text, 0.0, 1.0)) return *density;
  refuse_value(text, "a density from 0 to 1");
}

double parse_amount(std::string_view text) {
  if (const auto amount = number_within(text, 0.0, std::numeric_limits<double>::max()))
    return *amount;
  refuse_value(text, "a number, 0 or more");
}

Size parse_size(std::string_view text) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const auto width = number_within<std::int64_t>(text.substr(0, cross), 1, max_coordinate);
    const auto height = number_within<std::int64_t>(text.substr(cross + 1), 1, max_coordinate);
    if (width && height) return {*width, *height};
  }
  refuse_value(text, "a size such as 640x480, with sides from 1 to 2^62 - 1");
}

Box parse_window(std::string_view text) {
  std::string_view rest = text;
  const auto take = [&](const char* ends, std::int64_t least) {
    const std::string_view part = rest.substr(0, rest.find_first_of(ends));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return number_within<std::int64_t>(part, least, max_coordinate);
  };
  const auto left = take(",", -max_coordinate);
  const auto top = take(",", -max_coordinate);
  const auto width = take("xX", 1);
  const auto height = take("", 1);
  if (left && top && width && height) {
    const Box window = Box::at({*left, *top}, {*width, *height});
    if (Bounds{}.box().contains(window)) return window;
  }
  refuse_value(text, "a left, a top and a size such as -20,-10,64x48, within 2^62 of the origin");
}

std::uint64_t parse_bytes(std::string_view text) {
  constexpr double too_many = 0x1p64;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto count = number_within(text.substr(0, digits), 0.0, too_many);
  const auto unit = bytes_in_unit(std::string(text.substr(digits)));
  const double bytes = count && unit ? *count * *unit : 0;
  if (bytes < 1 || bytes >= too_many) {
    refuse_value(text, "an amount such as 512M or 1.5G, at least 1 byte and under 2^64");
  }
  return static_cast<std::uint64_t>(bytes);
}

std::string parse_kernel(std::string_view text) {
  if (text.empty()) refuse_value(text, "a name from `lanelife kernels`");
  return std::string(Engine({.kernel = std::string(text)}).kernel());
}

std::filesystem::path parse_path(std::string_view text) {
  if (text.empty()) refuse_value(text, "a file name");
  return system::path_from(text);
}

bool same_file(const std::optional<std::filesystem::path>& a,
               const std::optional<std::filesystem::path>& b) {
  if (!a || !b) return false;
  std::error_code unknown;
  if (!exists(*a, unknown)) return future_place(*a) == future_place(*b);
  return is_regular_file(*a, unknown) && equivalent(*a, *b, unknown);
}

void refuse_to_overwrite(const std::optional<std::filesystem::path>& output,
                         std::initializer_list<CommandFile> others) {
  for (const auto& [role, path] : others) {
    if (!same_file(output, path)) continue;
    refuse(fmt::format("{} is also {}, and would be overwritten", output->string(), role));
  }
}

}  // namespace lanelife::cli
