// How a program describes its commands, and takes and checks their arguments. Only command.cpp sees
// CLI11, which is slow to compile.
#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lanelife/error.hpp>
#include <lanelife/geometry.hpp>

namespace lanelife::cli {

enum class ExitStatus {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  undecided = 3,
  interrupted = 130
};

struct Option {
  std::string names;  ///< "-o,--output", or a name with no dash for a positional argument.
  std::string value;  ///< What the help calls the value, such as "WxH". Empty for a flag.
  std::string help;
  /// Called if the option is given. What it throws is reported under the option's name.
  std::function<void(const std::string& text)> accept;
  bool required = false;
  bool repeatable = false;  ///< `accept` is then called for each value, in order.
  // If it is repeatable and `value` ends in "...", several values may follow one name.
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples{};
  std::vector<Option> options{};
  /// Called once the options are accepted. Whatever it throws becomes one line and status 2.
  std::function<ExitStatus()> run{};
  /// A program may have these in place of the three above. Its help shows the first example of
  /// each.
  std::vector<Command> commands{};
};

/// An `accept` that stores what `parse` makes of the text.
template <typename Value, typename Parse>
auto store(Value& value, Parse parse) {
  return [&value, parse](const std::string& text) { value = parse(text); };
}

inline Option flag(std::string name, std::string help, bool& given) {
  return {std::move(name), "", std::move(help), [&given](const std::string&) { given = true; }};
}

inline Option required(Option option) {
  option.required = true;
  return option;
}

inline Option repeatable(Option option) {
  option.repeatable = true;
  return option;
}

[[noreturn]] inline void refuse(const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, cause);
}

/// Runs the command that the arguments name, or answers --help or --version, and reports any error.
/// Returns the exit status.
int execute(const Command& program, int argc, const char* const* argv);

/// The same, but it throws the error instead.
ExitStatus dispatch(const Command& program, int argc, const char* const* argv);

// The values of options. Each parser takes the whole text or throws, saying what it expected.

/// The number that is all of `text`, if it lies in the range.
std::optional<double> number_within(std::string_view text, double least, double most);
template <std::integral Number>
std::optional<Number> number_within(std::string_view text, Number least, Number most) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc{} && stop == end && least <= number && number <= most) return number;
  return std::nullopt;
}

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected);

/// From 0 to 2^64 - 1, as "2500" or "2.5e3".
std::uint64_t parse_count(std::string_view text);
int parse_threads(std::string_view text);
double parse_density(std::string_view text);
/// A finite number, 0 or more.
double parse_amount(std::string_view text);
/// "640x480".
Size parse_size(std::string_view text);
/// "-20,-10,64x48".
Box parse_window(std::string_view text);
/// "1000000", "512M", "1.5GiB" or "2GB".
std::uint64_t parse_bytes(std::string_view text);
/// The name of a kernel that can run here.
std::string parse_kernel(std::string_view text);
std::filesystem::path parse_path(std::string_view text);

/// What `-o -` stands for.
inline const std::filesystem::path standard_output = "/dev/stdout";
/// A file name, or standard_output for "-".
inline std::filesystem::path parse_output(std::string_view text) {
  return text == "-" ? standard_output : parse_path(text);
}

struct CommandFile {
  std::string_view role;  ///< Such as "the rules file".
  std::optional<std::filesystem::path> path;
};

/// Whether both lead to one file, by whatever links, or will once it is made. Pipes and devices
/// never count, since writing does not replace them.
bool same_file(const std::optional<std::filesystem::path>& a,
               const std::optional<std::filesystem::path>& b);

/// Throws "a.csv is also the rules file, and would be overwritten" or the like.
void refuse_to_overwrite(const std::optional<std::filesystem::path>& output,
                         std::initializer_list<CommandFile> others);

}  // namespace lanelife::cli
