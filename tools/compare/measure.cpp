#include "tools/compare/measure.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <lanelife/kernels.hpp>

#include "system/files.hpp"

namespace lanelife::compare {
namespace {

/// The user's .valgrindrc and VALGRIND_OPTS could change what is counted.
Argv valgrind() { return {"valgrind", "--command-line-only=yes", "--quiet"}; }

std::uint64_t count_whole_run(const Side& side, const Workload& workload) {
  const std::filesystem::path profile = side.workspace.path() / "callgrind.out";
  std::filesystem::remove(profile);
  side.run(workload,
           valgrind() + Argv{"--tool=callgrind", "--callgrind-out-file=" + profile.string()});
  std::istringstream text(process::read_file(profile));
  std::uint64_t instructions = 0;
  for (std::string word; text >> word;) {
    if (word == "summary:" && text >> instructions) return instructions;
  }
  throw RunFailure(Verdict::failed, "callgrind gave no count for " + side.label);
}

/// Compilers mark an ELF file's .comment section with "GCC: (Debian 12.2.0-14) 12.2.0" or "Debian
/// clang version 14.0.6". The start-up code adds the system's GCC, so there may be several.
std::string compilers_in(std::string_view bytes, const std::string& name, std::string_view mark,
                         std::string_view before_version) {
  std::set<std::string_view> versions;
  for (auto at = bytes.find(mark); at != std::string_view::npos; at = bytes.find(mark, at + 1)) {
    std::string_view text = bytes.substr(at, bytes.find('\0', at) - at);
    const std::size_t start = text.find(before_version);
    if (start == std::string_view::npos) continue;
    text.remove_prefix(start + before_version.size());
    versions.insert(text.substr(0, text.find_first_not_of("0123456789.")));
  }
  std::string list;
  for (const std::string_view version : versions) list += name + " " + std::string(version) + ", ";
  return list;
}

/// Valgrind shows programs a made-up CPU, caches included, which is the same on every host that
/// has AVX2. Older hosts get another, and so must have counts of their own.
std::string simulated_cpu() {
  utsname system{};
  uname(&system);
  std::string cpu = system.machine;
  for (const KernelInfo& kernel : kernels()) {
    if (kernel.name == "avx2" && kernel.supported) cpu += " with AVX2";
  }
  return cpu;
}

using Clock = std::chrono::steady_clock;

// Fewer could decide, but would leave the table with wide intervals.
constexpr std::size_t least_pairs = 30;
// If the sides were alike, five runs of one would all be slower than five of the other once in 252
// tries. These must be twice as slow.
constexpr std::size_t least_pairs_far_apart = 5;

/// Whether each run of one side took over twice the limit's worth of each run of the other.
bool is_far_slower(const std::vector<double>& slow, const std::vector<double>& quick,
                   double limit) {
  return std::ranges::min(slow) > 2 * limit * std::ranges::max(quick);
}

/// A wrong answer must not pass for being quick.
void require_same_results(const std::string& old_result, const std::string& new_result) {
  if (old_result != new_result) throw RunFailure(Verdict::failed, "the final boards differ");
}

/// Measures each row that has no verdict, and returns how many are still without one.
std::size_t measure_open_rows(Rows& rows, const std::function<void(Row&)>& measure) {
  for (Row& row : rows) {
    try {
      if (!row.verdict) measure(row);
    } catch (const RunFailure& failure) {
      row.conclude(failure.verdict, failure.what());
    }
  }
  return std::ranges::count_if(rows, [](const Row& row) { return !row.verdict; });
}

struct PairedRuns {
  std::vector<double> old_seconds;
  std::vector<double> new_seconds;
  std::vector<double> ratios;

  void add(const Side& old_side, const Side& new_side, const Workload& workload) {
    // These first runs also bring both programs into memory.
    if (ratios.empty())
      require_same_results(old_side.final_hash(workload), new_side.final_hash(workload));
    // The sides take turns to go first, in case that helps or hurts.
    const bool old_first = ratios.size() % 2 == 0;
    if (old_first) old_seconds.push_back(old_side.seconds(workload));
    new_seconds.push_back(new_side.seconds(workload));
    if (!old_first) old_seconds.push_back(old_side.seconds(workload));
    ratios.push_back(new_seconds.back() / old_seconds.back());
  }

  [[nodiscard]] bool are_far_apart(double limit) const {
    return is_far_slower(new_seconds, old_seconds, limit) ||
           is_far_slower(old_seconds, new_seconds, limit);
  }
};

void judge_times(Row& row, const PairedRuns& runs, double limit, double risk) {
  const double billions = row.workload.cell_updates() / 1e9;
  const std::optional<Interval> interval = median_interval(runs.ratios, risk);
  row.figures = {billions / median(runs.old_seconds), billions / median(runs.new_seconds),
                 median(runs.ratios), interval, runs.ratios.size()};
  if (runs.ratios.size() >= least_pairs_far_apart && runs.are_far_apart(limit)) {
    const bool slower = runs.ratios.front() > 1;
    return row.conclude(slower ? Verdict::regressed : Verdict::passed, slower ? "" : "faster");
  }
  const Decision decision = decide(interval, limit);
  if (runs.ratios.size() < least_pairs || decision == Decision::undecided) return;
  row.conclude(decision == Decision::over_limit ? Verdict::regressed : Verdict::passed,
               interval->high < 1 / limit ? "faster" : "");
}

std::string why_undecided(const Figures& figures) {
  if (figures.pairs < least_pairs || !figures.interval) {
    return fmt::format("the budget allowed {} of the {} pairs that it takes", figures.pairs,
                       least_pairs);
  }
  const bool is_narrow = figures.interval->high < 1.03 * figures.interval->low;
  return is_narrow ? "the change is too near the limit to tell" : "too noisy for the time allowed";
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InstructionCount, instructions, result)

KernelSupport countable_kernels(const Side& side) {
  return side.kernels(valgrind() + Argv{"--tool=none"});
}

// A run of no generations costs the start-up and the soup. Subtracting it needs no symbols,
// so it holds for stripped programs and whatever was inlined.
InstructionCount count_instructions(const Side& side, const Workload& workload) {
  const std::string result = side.final_hash(workload);
  const std::uint64_t total = count_whole_run(side, workload);
  Workload idle = workload;
  idle.generations = 0;
  const std::uint64_t overhead = count_whole_run(side, idle);
  if (total <= overhead) throw RunFailure(Verdict::failed, side.label + " did no counted work");
  return {total - overhead, result};
}

void compare_counts(const Counter& old_count, const Counter& new_count, double limit, Rows& rows) {
  measure_open_rows(rows, [&](Row& row) {
    const InstructionCount before = old_count(row.workload);
    const InstructionCount after = new_count(row.workload);
    require_same_results(before.result, after.result);
    const double old_value = static_cast<double>(before.instructions) / row.workload.cell_updates();
    const double new_value = static_cast<double>(after.instructions) / row.workload.cell_updates();
    const double ratio = new_value / old_value;
    row.figures = {old_value, new_value, ratio};
    row.conclude(ratio > limit ? Verdict::regressed : Verdict::passed,
                 ratio < 1 / limit ? "fewer" : "");
  });
}

std::string toolchain_of(const std::filesystem::path& binary) {
  const std::string bytes = process::read_file(binary);
  std::string compilers = compilers_in(bytes, "clang", "clang version ", "version ");
  if (compilers.empty()) compilers = compilers_in(bytes, "gcc", "GCC: (", ") ");
  return compilers.empty() ? "" : compilers + simulated_cpu();
}

Baseline load_baseline(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  try {
    return nlohmann::json::parse(process::read_file(path)).get<Baseline>();
  } catch (const nlohmann::json::exception& error) {
    cli::refuse(path.string() + " is not a baseline: " + error.what());
  }
}

void save_baseline(const std::filesystem::path& path, const Baseline& baseline) {
  system::OutputFile file(path);
  file.write(nlohmann::json(baseline).dump(2) + "\n");
  file.commit();
}

void compare_times(const Side& old_side, const Side& new_side, double limit,
                   std::chrono::duration<double> budget, Rows& rows) {
  const auto open = std::ranges::count_if(rows, [](const Row& row) { return !row.verdict; });
  const double risk = table_risk / std::max(static_cast<double>(open), 1.0);
  std::map<const Row*, PairedRuns> runs;
  const auto time_pair = [&](Row& row) {
    runs[&row].add(old_side, new_side, row.workload);
    judge_times(row, runs[&row], limit, risk);
  };
  // Going round the rows spreads each one's pairs over time, so that a burst of noise hits few.
  const Clock::time_point start = Clock::now();
  while (measure_open_rows(rows, time_pair) > 0 && Clock::now() - start < budget) continue;
  measure_open_rows(rows, [&](Row& row) {
    // A very slow side uses up the budget, but only a few more pairs will show it.
    while (budget.count() > 0 && !row.verdict && runs[&row].are_far_apart(limit)) time_pair(row);
    if (!row.verdict) row.conclude(Verdict::inconclusive, why_undecided(*row.figures));
  });
}

}  // namespace lanelife::compare
