// How a command describes itself. Only program.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <lanelife/error.hpp>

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
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;
  /// Called once the options are accepted. Whatever it throws becomes one line and status 2.
  std::function<ExitStatus()> run;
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

}  // namespace lanelife::cli
