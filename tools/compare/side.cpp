#include "tools/compare/side.hpp"

#include <csignal>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <lanelife/io.hpp>

#include "tools/common/command.hpp"

namespace lanelife::compare {
namespace {

using Json = nlohmann::json;

// Far more than the slowest stepper needs. It ends a kernel that hangs.
constexpr std::chrono::minutes time_limit{5};

}  // namespace

void Side::turn_skipping_off() {
  const std::string flag = "--no-skip";
  const process::Outcome help =
      workspace.run(command + Words{"run", "--help"}, {.time_limit = time_limit});
  if (help.out.find(flag) != std::string::npos) run_flags.push_back(flag);
}

Kernels Side::kernels(const Words& wrapper) const {
  const process::Outcome outcome =
      workspace.run(wrapper + command + Words{"kernels", "--json"}, {.time_limit = time_limit});
  const std::string problem = label + ", " + file.string() + ", does not list its kernels: ";
  if (outcome.status != 0) cli::refuse(problem + describe_failure(outcome));
  try {
    Kernels kernels;
    for (const Json& kernel : Json::parse(outcome.out)) {
      kernels[kernel.at("name")] = kernel.at("supported");
    }
    return kernels;
  } catch (const Json::exception&) {
    cli::refuse(problem + "its answer is not that of `lanelife kernels --json`");
  }
}

std::string Side::run(const Workload& workload, const Words& wrapper, const Words& options) const {
  const Words soup{"--soup", "0.5", "--seed", "1", "--size", to_string(workload.size)};
  const Words call{"--steps", std::to_string(workload.generations), "--kernel", workload.kernel};
  const process::Outcome outcome =
      workspace.run(wrapper + command + Words{"run", "--threads", "1", "--json"} + soup + call +
                        run_flags + options,
                    {.time_limit = time_limit});
  if (outcome.status == 0) return outcome.out;
  // A plugin has no way to say which instructions it uses.
  if (!wrapper.empty() && outcome.status == 128 + SIGILL && command.size() > 1) {
    throw RunFailure(Verdict::skipped, "cannot run under " + wrapper.front());
  }
  const bool declined = outcome.status == static_cast<int>(cli::ExitStatus::undecided);
  throw RunFailure(declined ? Verdict::inconclusive : Verdict::failed,
                   label + " ended with " + describe_failure(outcome));
}

double Side::seconds(const Workload& workload) const {
  const Json summary = Json::parse(last_line(run(workload)), nullptr, false);
  const Json seconds = summary.is_object() ? summary.value("seconds", Json()) : Json();
  if (seconds.is_number() && seconds > 0) return seconds;
  throw RunFailure(Verdict::failed, label + " reported no time");
}

std::string Side::result(const Workload& workload) const {
  const std::filesystem::path image = workspace.path() / "result.pbm";
  std::filesystem::remove(image);
  run(workload, {}, {"-o", image});
  try {
    io::Pattern pattern = io::load(image);
    return fmt::format("{:016x}", hash(std::move(pattern.cells).to_board(pattern.bounds.box())));
  } catch (const Error& error) {
    throw RunFailure(Verdict::failed, label + " saved no board: " + error.what());
  }
}

void require_same_results(const std::string& old_result, const std::string& new_result) {
  if (old_result != new_result) throw RunFailure(Verdict::failed, "the final boards differ");
}

}  // namespace lanelife::compare
