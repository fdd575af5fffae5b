#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include <lanelife/io.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/verify.hpp>

#include "system/files.hpp"
#include "system/machine.hpp"
#include "tools/cli/check/report.hpp"
#include "tools/cli/commands.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/isolation.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

// A case is saved as an RLE file, which Golly and `lanelife run` read too. A comment holds the
// call:
//
//   #C lanelife check: generations=3 threads=2 padding=1
constexpr std::string_view call_prefix = "lanelife check: generations=";

void save_case(const std::filesystem::path& path, const verify::Case& call) {
  const Bounds bounds{call.input.size(), call.edges};
  const std::string comment = fmt::format("{}{}{}{}", call_prefix, call.generations,
                                          call.setup.empty() ? "" : " ", call.setup);
  io::save(path, {.cells = CellSet(call.input, bounds.box().corner()),
                  .rule = call.rule,
                  .bounds = bounds,
                  .comments = {comment}});
}

/// A bounded pattern with no such comment is a case of one generation with the default setup.
verify::Case load_case(const std::filesystem::path& path) {
  io::Pattern pattern = io::load(path, {.on_warning = warn});
  if (!pattern.bounds.finite()) {
    refuse("'" + path.string() + "' has no bounds, such as rule = B3/S23:T64,64");
  }
  verify::Case call{std::move(pattern.cells).to_board(pattern.bounds.box()), pattern.rule,
                    pattern.bounds.edges};
  for (std::string_view comment : pattern.comments) {
    if (!comment.starts_with(call_prefix)) continue;
    comment.remove_prefix(call_prefix.size());
    const std::string_view count = comment.substr(0, comment.find(' '));
    call.generations = parse_count(count);
    call.setup = comment.substr(std::min(count.size() + 1, comment.size()));
  }
  return call;
}

namespace fs = std::filesystem;
using verify::Verdict;

constexpr std::uint64_t long_run_seeds = 50;

struct CheckArguments {
  std::string kernel;
  std::optional<fs::path> plugin;
  verify::RunOptions options{{}, run_isolated};
  bool long_run = false;
  std::optional<fs::path> replay;
  fs::path save_in;
  std::optional<fs::path> junit;
  bool json = false;
};

double parse_share(std::string_view text) {
  const double share = parse_amount(text);
  if (share > 0 && share <= 1) return share;
  refuse_value(text, "a share over 0 and up to 1");
}

std::chrono::milliseconds parse_seconds(std::string_view text) {
  const double seconds = parse_amount(text);
  if (seconds >= 0.001 && seconds <= 1e6)
    return std::chrono::milliseconds(std::lround(seconds * 1000));
  refuse_value(text, "seconds from 0.001 to 1000000");
}

fs::path parse_folder(std::string_view text) {
  fs::path folder = parse_path(text);
  if (std::error_code ignored; !fs::is_directory(folder, ignored)) {
    refuse("'" + folder.string() + "' is not a folder");
  }
  return folder;
}

fs::path parse_junit_path(std::string_view text) {
  require_junit();
  system::OutputFile::check(parse_path(text));
  return parse_path(text);
}

/// A library runs code as it loads and may crash, so a child process loads it first.
verify::Plugin load_plugin(const fs::path& path, std::chrono::milliseconds timeout) {
  const verify::IsolatedWork try_loading = [&](const auto& send) {
    try {
      verify::Plugin::load(path);
    } catch (const Error& error) {  // The second load throws it again.
      send(error.what());
    }
  };
  const verify::Transcript tried = run_isolated({&try_loading, 1}, timeout).front();
  const std::string problem = "cannot load '" + path.string() + "': it ";
  // GCC's runtime ends the process itself. Clang's is a missing symbol or library.
  const bool by_gcc = tried.output.find("ASan runtime") != std::string::npos;
  const bool by_clang = tried.sent.find("__asan_") != std::string::npos ||
                        tried.sent.find("libclang_rt.asan") != std::string::npos;
  if (by_gcc || by_clang) {
    refuse(
        fmt::format("{}was built with ASan, whose runtime must be loaded first. Put "
                    "LD_PRELOAD=$({}) before this command",
                    problem,
                    by_gcc ? "gcc -print-file-name=libasan.so"
                           : "clang -print-file-name=libclang_rt.asan-$(uname -m).so"));
  }
  if (!tried.ending.empty()) refuse(problem + tried.ending);
  return verify::Plugin::load(path);
}

/// Says what is about to run if that will be slow, in a log as on a terminal.
void report_if_slow(const verify::FamilyStart& family) {
  if (family.seconds < 2) return;
  report(fmt::format("family {} of {} will take about {:.0f} s", family.number, family.families,
                     family.seconds));
}

bool is_file_name_character(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
}

/// Where to save a kernel's failing case: never over the plugin, nor where the XML will go.
fs::path case_path(const std::string& kernel, const CheckArguments& arguments) {
  std::string stem = "lanelife-check-" + kernel.substr(0, 100);
  std::ranges::replace_if(stem, std::not_fn(is_file_name_character), '_');
  fs::path path = arguments.save_in / (stem + ".rle");
  for (int number = 2; same_file(path, arguments.plugin) || same_file(path, arguments.junit);
       ++number) {
    path = arguments.save_in / fmt::format("{}.{}.rle", stem, number);
  }
  return path;
}

/// Saves a failure's case, and works out the command that shows it again. `selection` is the option
/// that picks the kernel or plugin.
void record_failure(CheckEntry& entry, const std::string& selection,
                    const CheckArguments& arguments) {
  const verify::Failure& failure = *entry.result.failure;
  entry.file = arguments.replay;
  if (!entry.file) {
    try {
      const fs::path file = case_path(entry.result.name, arguments);
      save_case(file, failure.example);
      entry.file = file;
    } catch (const Error& error) {  // The failure must still be reported.
      warn(error.what());
    }
  }

  const verify::RunOptions& options = arguments.options;
  entry.replay = shell_word(program_as_invoked()) + " check " + selection;
  if (entry.file && failure.repeatable) {
    entry.replay += " --replay " + shell_path(*entry.file);
  } else {
    entry.replay += fmt::format(" --seed {}", options.seed);
    if (options.share != 1) entry.replay += fmt::format(" --share {}", options.share);
    if (options.budget != verify::RunOptions{}.budget)
      entry.replay += fmt::format(" --budget {}", options.budget);
  }
  if (options.timeout != verify::RunOptions{}.timeout) {
    entry.replay +=
        fmt::format(" --timeout {}", std::chrono::duration<double>(options.timeout).count());
  }
}

void add_result(CheckEntry& entry, verify::Result result, const std::string& selection,
                const CheckArguments& arguments) {
  result.cases += entry.result.cases;
  result.seconds += entry.result.seconds;
  entry.result = std::move(result);
  if (entry.result.failure) record_failure(entry, selection, arguments);
}

/// Runs one seed's cases on the kernels that have not failed yet.
void check_kernels(std::span<CheckEntry> entries, const CheckArguments& arguments) {
  std::vector<std::string> names;
  for (const CheckEntry& entry : entries) {
    if (!entry.result.failure) names.push_back(entry.result.name);
  }
  for (const verify::Result& result : verify::check_kernels_with(arguments.options, names)) {
    const auto is_its = [&](const CheckEntry& entry) { return entry.result.name == result.name; };
    add_result(*std::ranges::find_if(entries, is_its), result, "--kernel " + result.name,
               arguments);
  }
}

/// The report has the kernels, and then the plugin.
CheckReport check_each_seed(CheckArguments arguments) {
  verify::RunOptions& options = arguments.options;
  options.threads = system::usable_cores();
  CheckReport results{options.seed};
  for (const KernelInfo& kernel : kernels()) {
    if (arguments.kernel.empty() ? !arguments.plugin : kernel.name == arguments.kernel) {
      results.entries.push_back({{std::string(kernel.name)}});
    }
  }
  std::optional<verify::Plugin> plugin;
  if (arguments.plugin) plugin = load_plugin(*arguments.plugin, options.timeout);
  CheckEntry plugin_entry{};

  const std::uint64_t seeds = arguments.long_run ? long_run_seeds : 1;
  for (std::uint64_t done = 0; done < seeds; ++done, ++options.seed) {
    if (seeds > 1 && standard_error_is_terminal())
      report(fmt::format("seed {} of {}", done + 1, seeds));
    check_kernels(results.entries, arguments);
    if (!plugin || plugin_entry.result.failure) continue;
    verify::RunOptions with_progress = options;
    with_progress.on_family = [&](const verify::FamilyStart& family) {
      plugin_entry.left_out += family.left_out;
      report_if_slow(family);
    };
    with_progress.on_hang = [] { report("a case hangs; looking for a simpler one"); };
    add_result(plugin_entry, verify::check_plugin_with(with_progress, *plugin),
               "--plugin " + shell_path(*arguments.plugin), arguments);
  }
  if (plugin) results.entries.push_back(std::move(plugin_entry));
  return results;
}

ExitStatus check(CheckArguments& arguments) {
  refuse_to_overwrite(arguments.junit,
                      {{"the plugin", arguments.plugin}, {"the case to replay", arguments.replay}});
  if (arguments.replay) {
    if (arguments.long_run) refuse("--replay runs one case, so it cannot go with --long");
    arguments.options.replay = load_case(*arguments.replay);
  }
  const CheckReport results = check_each_seed(arguments);
  if (arguments.junit) {
    system::OutputFile file(*arguments.junit);
    file.write(junit_report(results));
    file.commit();
  }
  print(arguments.json ? json_report(results) : text_report(results));
  if (results.count(Verdict::failed) > 0) return ExitStatus::check_failed;
  const bool plugin_unchecked = arguments.plugin && results.entries.back().result.cases == 0;
  return plugin_unchecked ? ExitStatus::undecided : ExitStatus::done;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  verify::RunOptions& options = arguments->options;
  return {
      .name = "check",
      .summary = "Check kernels or a plugin against the reference, cell for cell",
      .examples = {"lanelife check", "lanelife check --kernel portable --seed 7 --long",
                   "lanelife check --plugin my_kernel.so --junit check.xml"},
      .options = {{"--kernel", "K", "Check only this kernel",
                   store(arguments->kernel, parse_kernel)},
                  {"--plugin", "LIB", "Check the kernel in this shared library",
                   store(arguments->plugin, parse_path)},
                  {"--seed", "N", "Chooses the random cases (default 0)",
                   store(options.seed, parse_count)},
                  flag("--long", fmt::format("Run {} seeds, from --seed up", long_run_seeds),
                       arguments->long_run),
                  {"--share", "F", "Run about this share of the cases, such as 0.1",
                   store(options.share, parse_share)},
                  {"--timeout", "SECONDS", "A case that takes longer is a hang (default 10)",
                   store(options.timeout, parse_seconds)},
                  {"--budget", "SECONDS",
                   "For each family of a slow plugin's long cases (default 10)",
                   store(options.budget, parse_amount)},
                  {"--replay", "FILE", "Run only the case that a failure saved",
                   store(arguments->replay, parse_path)},
                  {"--save-in", "FOLDER", "Where failing cases are saved (default: here)",
                   store(arguments->save_in, parse_folder)},
                  {"--junit", "FILE", "Also write the report as JUnit XML",
                   store(arguments->junit, parse_junit_path)},
                  flag("--json", "Print the report as one JSON object", arguments->json)},
      .run = [arguments] { return check(*arguments); },
  };
}

}  // namespace lanelife::cli
