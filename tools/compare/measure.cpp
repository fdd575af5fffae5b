#include "tools/compare/measure.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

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
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) cpu += " with AVX2";
#endif
  return cpu;
}

using Clock = std::chrono::steady_clock;

// Fewer could decide, but would leave the table with wide intervals.
constexpr std::size_t least_pairs = 30;

/// The runs of one row.
class PairedRuns {
 public:
  explicit PairedRuns(Row& row) : row_(&row) {}

  [[nodiscard]] bool undecided() const { return !row_->verdict; }

  void add_pair(const Side& old_side, const Side& new_side, double limit, double risk) {
    try {
      time_pair(old_side, new_side);
    } catch (const RunFailure& failure) {
      return row_->conclude(failure.verdict, failure.what());
    }
    const double billions = row_->workload.cell_updates() / 1e9;
    row_->figures = {billions / median(old_seconds_), billions / median(new_seconds_),
                     median(ratios_), median_interval(ratios_, risk), ratios_.size()};
    if (ratios_.size() < least_pairs) return;
    const Decision decision = decide(row_->figures->interval, limit);
    if (decision == Decision::over_limit) row_->conclude(Verdict::regressed);
    if (decision == Decision::within_limit) {
      row_->conclude(Verdict::passed, row_->figures->interval->high < 1 / limit ? "faster" : "");
    }
  }

 private:
  void time_pair(const Side& old_side, const Side& new_side) {
    const Workload& workload = row_->workload;
    // These first runs also bring both programs into memory.
    if (ratios_.empty())
      require_same_results(old_side.final_hash(workload), new_side.final_hash(workload));
    // The sides take turns to go first, in case that helps or hurts.
    const bool old_first = ratios_.size() % 2 == 0;
    if (old_first) old_seconds_.push_back(old_side.seconds(workload));
    new_seconds_.push_back(new_side.seconds(workload));
    if (!old_first) old_seconds_.push_back(old_side.seconds(workload));
    ratios_.push_back(new_seconds_.back() / old_seconds_.back());
  }

  Row* row_;
  std::vector<double> old_seconds_;
  std::vector<double> new_seconds_;
  std::vector<double> ratios_;
};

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
  const std::uint64_t overhead = count_whole_run(side, {workload.kernel, workload.size, 0});
  if (total <= overhead) throw RunFailure(Verdict::failed, side.label + " did no counted work");
  return {total - overhead, result};
}

void compare_counts(const Counter& old_count, const Counter& new_count, double limit, Rows& rows) {
  for (Row& row : rows) {
    if (row.verdict) continue;
    try {
      const InstructionCount before = old_count(row.workload);
      const InstructionCount after = new_count(row.workload);
      require_same_results(before.result, after.result);
      const double old_value =
          static_cast<double>(before.instructions) / row.workload.cell_updates();
      const double new_value =
          static_cast<double>(after.instructions) / row.workload.cell_updates();
      const double ratio = new_value / old_value;
      row.figures = {old_value, new_value, ratio};
      row.conclude(ratio > limit ? Verdict::regressed : Verdict::passed,
                   ratio < 1 / limit ? "fewer" : "");
    } catch (const RunFailure& failure) {
      row.conclude(failure.verdict, failure.what());
    }
  }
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
  std::vector<PairedRuns> pending;
  for (Row& row : rows) {
    if (!row.verdict) pending.emplace_back(row);
  }
  const double risk = table_risk / static_cast<double>(std::max<std::size_t>(pending.size(), 1));

  // Going round the rows spreads each one's pairs over time, so that a burst of noise hits few.
  const Clock::time_point start = Clock::now();
  do {
    for (PairedRuns& runs : pending) runs.add_pair(old_side, new_side, limit, risk);
    std::erase_if(pending, [](const PairedRuns& runs) { return !runs.undecided(); });
  } while (!pending.empty() && Clock::now() - start < budget);

  for (Row& row : rows) {
    if (!row.verdict) row.conclude(Verdict::inconclusive, "too noisy for the time allowed");
  }
}

}  // namespace lanelife::compare
