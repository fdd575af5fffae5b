// CLI11 splits the arguments and lays out the help. The checks are made here, so that the message
// names the first cause: a misspelt option, say, and not the required one that it was meant to be.
#include "tools/common/program.hpp"

#include <exception>
#include <new>
#include <string>
#include <vector>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <lanelife/version.hpp>

#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

std::string examples_section(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  " + example;
  return text;
}

void declare(const Command& command, CLI::App& parser) {
  parser.footer(examples_section(command.examples));
  for (const Option& option : command.options) {
    const std::string help = option.help + (option.required ? " (required)" : "");
    if (option.value.empty()) {
      parser.add_flag(option.names)->description(help)->disable_flag_override();
    } else {
      const bool positional = !option.names.starts_with('-');
      parser.add_option(option.names, CLI::callback_t{}, help)
          ->type_name(positional ? "" : option.value)
          ->take_last();  // Lets a repeat through, for accept() to report.
    }
  }
}

void declare(const Program& program, CLI::App& parser) {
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

ExitStatus run(const Command& command, const CLI::App& arguments, const std::string& usage) {
  refuse_extras(arguments, usage, "unexpected argument");
  for (const Option& option : command.options) accept(option, arguments);
  return command.run();
}

ExitStatus run(const Program& program, const CLI::App& parser, const std::string& usage) {
  refuse_extras(parser, usage, "unknown command");
  for (const Command& command : program.commands) {
    const CLI::App& arguments = *parser.get_subcommand(command.name);
    if (arguments.parsed()) return run(command, arguments, usage + " " + command.name);
  }
  refuse("a command is required; see " + usage + " --help");
}

template <typename ProgramOrCommand>
ExitStatus parse_and_run(const ProgramOrCommand& program, int argc, const char* const* argv) {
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

template <typename ProgramOrCommand>
int status_of(const ProgramOrCommand& program, int argc, const char* const* argv) {
  try {
    return static_cast<int>(parse_and_run(program, argc, argv));
  } catch (const std::bad_alloc&) {
    report("out of memory");
  } catch (const std::exception& error) {
    report(error.what());
  }
  return static_cast<int>(ExitStatus::bad_input);
}

}  // namespace

int execute(const Program& program, int argc, const char* const* argv) {
  return status_of(program, argc, argv);
}

ExitStatus dispatch(const Program& program, int argc, const char* const* argv) {
  return parse_and_run(program, argc, argv);
}

int execute(const Command& command, int argc, const char* const* argv) {
  return status_of(command, argc, argv);
}

}  // namespace lanelife::cli
