#include "tools/common/census_command.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include <lanelife/kernels.hpp>

#include "system/files.hpp"
#include "tools/common/census_report.hpp"
#include "tools/common/console.hpp"
#include "tools/common/identify_options.hpp"
#include "tools/common/input_arguments.hpp"

namespace lanelife::cli {
namespace {

struct CensusArguments {
  InputArguments input;
  IdentifyOptions limits;
  std::uint64_t count = 0;
  std::optional<std::filesystem::path> output;
  std::optional<std::filesystem::path> undecided;
  bool json = false;

  [[nodiscard]] std::uint64_t first() const { return input.index.value_or(0); }
};

/// The soups are counted in rounds, between which the processes agree and the list of undecided
/// soups is written.
class CensusRun {
 public:
  CensusRun(const CensusArguments& arguments, const Processes& processes)
      : arguments_(arguments),
        processes_(processes),
        source_(source_of(arguments.input)),
        census_(census_engine(), arguments.limits,
                [this](std::uint64_t index) { return source_.census->cells(index); },
                {[this](std::uint64_t started) { return may_start(started); },
                 [this] { return must_give_up(); }}) {
    if (arguments.count > 0 && arguments.count - 1 > UINT64_MAX - arguments.first())
      refuse("the last index must be below 2^64");
    if (arguments.output == standard_output && arguments.undecided == standard_output)
      refuse("only one of -o and --undecided can be standard output");
    refuse_to_overwrite(arguments.output, {{"the file of --undecided", arguments.undecided}});
    if (processes.rank() != 0) return;
    warn_if_replaced(arguments.input.kernel.empty() ? default_kernel() : arguments.input.kernel,
                     census_.kernel());
    if (arguments.output) output_.emplace(*arguments.output);
    if (arguments.undecided) undecided_.emplace(*arguments.undecided).write(undecided_csv_header);
  }

  ExitStatus run() {
    catch_interrupts(can_stall(arguments_.output) || can_stall(arguments_.undecided));
    const auto start = Clock::now();
    count_rounds();
    std::string packed;
    processes_.on_each([&] { packed = pack_tally(census_.tally()); });
    const std::vector<std::string> tallies = processes_.gather(std::move(packed));
    const std::chrono::duration<double> seconds = Clock::now() - start;
    processes_.on_each([&] {
      if (processes_.rank() == 0) finish(tallies, seconds.count());
    });
    if (processes_.most(interrupted() ? 1 : 0) == 0) return ExitStatus::done;
    if (processes_.rank() == 0) {
      report(fmt::format("interrupted after {} soups; the rest are --index {} --count {}", done_,
                         arguments_.first() + done_, arguments_.count - done_));
    }
    return ExitStatus::interrupted;
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] EngineOptions census_engine() const {
    EngineOptions options = engine_options(arguments_.input);
    options.rule = source_.reading.rule.value_or(Rule());
    if (!processes_.allows_threads()) options.threads = 1;
    return options;
  }

  /// One process can stop at any soup. Several must finish their round, or it would have gaps.
  bool may_start(std::uint64_t started) {
    if (progress_)
      progress_->update(std::min(done_ + started * processes_.count(), arguments_.count));
    return processes_.count() > 1 || !interrupted();
  }

  /// The soups that are under way get a moment to finish, which in Life is always enough.
  bool must_give_up() {
    if (!interrupted()) return false;
    const std::chrono::milliseconds grace(processes_.count() > 1 ? 5000 : 700);
    Clock::time_point never{};
    give_up_at_.compare_exchange_strong(never, Clock::now() + grace);
    return Clock::now() >= give_up_at_.load();
  }

  // A round lasts half a second, or longer if slow soups would leave threads idle for much of that.
  void count_rounds() {
    const auto most_microseconds = [&](Clock::duration time) {
      return processes_.most(time / std::chrono::microseconds(1));
    };
    const int rank = processes_.rank();
    if (rank == 0) progress_.emplace(arguments_.count, "soups");
    const std::uint64_t least = processes_.most(census_.threads());
    std::uint64_t each = least;  // For one process in one round.
    while (done_ < arguments_.count && processes_.most(interrupted() ? 1 : 0) == 0) {
      const std::uint64_t left = arguments_.count - done_;
      each = std::min(each, (left - 1) / processes_.count() + 1);
      const auto before = [&](int process) { return std::min(left, each * process); };
      const auto start = Clock::now();
      objects::Census::Round round;
      processes_.on_each([&] {
        round = census_.add_soups(arguments_.first() + done_ + before(rank),
                                  before(rank + 1) - before(rank));
      });
      const std::int64_t took = most_microseconds(Clock::now() - start) + 1;
      done_ += processes_.count() > 1 ? before(processes_.count()) : round.soups;
      list_undecided(round.undecided);

      const std::int64_t wanted =
          std::max<std::int64_t>(500'000, 6 * most_microseconds(round.tail));
      each = std::clamp(each * wanted / took, std::max(least, each / 2), std::max(least, 8 * each));
    }
    progress_.reset();
  }

  void list_undecided(std::span<const objects::UndecidedSoup> soups) {
    if (!arguments_.undecided) return;
    const std::vector<std::string> all_rows = processes_.gather(undecided_csv_rows(soups));
    // A list that cannot be written is reported at the end, when the counts are safe.
    try {
      for (const std::string& some : all_rows) {
        if (!list_failure_) undecided_->write(some);
      }
    } catch (const Error&) {
      list_failure_ = std::current_exception();
    }
  }

  void finish(const std::vector<std::string>& tallies, double seconds) {
    CensusReport summary{*source_.census,
                         census_engine().rule,
                         arguments_.limits,
                         arguments_.first(),
                         {},
                         census_.kernel(),
                         census_.threads(),
                         seconds};
    for (const std::string& packed : tallies) summary.tally.add(unpack_tally(packed));
    // The summary has the counts too, so it is printed even if a file fails.
    std::exception_ptr failure = list_failure_;
    try {
      if (output_) output_->write(summary.csv());
      if (output_) output_->commit();
      if (undecided_ && !failure) undecided_->commit();
    } catch (const Error&) {
      failure = std::current_exception();
    }
    print_beside(arguments_.json ? summary.json() : summary.table(),
                 arguments_.output == standard_output || arguments_.undecided == standard_output);
    if (failure) std::rethrow_exception(failure);
  }

  const CensusArguments& arguments_;
  const Processes& processes_;
  jobs::Source source_;
  objects::Census census_;
  std::uint64_t done_ = 0;  // In all processes, before this round.
  std::atomic<Clock::time_point> give_up_at_{};
  std::optional<ProgressLine> progress_;  // This and the rest are rank 0's.
  std::optional<system::OutputFile> output_;
  std::optional<system::OutputFile> undecided_;
  std::exception_ptr list_failure_;
};

std::filesystem::path parse_csv_output(std::string_view text) {
  std::filesystem::path path = parse_output(text);
  if (path != standard_output && !has_extension(path, ".csv"))
    refuse("cannot write " + path.string() + ": the extension must be .csv");
  return path;
}

std::vector<Option> census_options(CensusArguments& arguments) {
  std::vector<Option> input = with_input_options(arguments.input, {});
  const auto from_input = [&](std::string_view names, const char* help = nullptr) {
    Option option = option_named(input, names);
    if (help != nullptr) option.help = help;
    return option;
  };
  std::vector<Option> options{
      required(from_input("--root", "Any text. A soup's seed is this, followed by its index")),
      required({"--count", "N", "How many soups", store(arguments.count, parse_count)}),
      from_input("--index", "The first soup, to split a job (default: 0)"),
      from_input("--symmetry", "One of Catagolue's, such as C2_4 or D8_1 (default: C1)"),
      from_input("--rule", "Such as B36/S23, HighLife or B2-a/S12"),
      {"-o,--output", "FILE", "Save each object's count and sample as .csv; - is standard output",
       store(arguments.output, parse_csv_output)},
      {"--undecided", "FILE", "Save a row for every soup that is undecided, as .csv",
       store(arguments.undecided, parse_csv_output)},
      flag("--json", "Print the summary as one JSON object", arguments.json)};
  std::ranges::move(limit_options(arguments.limits), std::back_inserter(options));
  for (const char* names : {"--kernel", "--threads", "--max-memory"})
    options.push_back(from_input(names));
  return options;
}

}  // namespace

Command census_command(const Processes& processes) {
  const auto arguments = std::make_shared<CensusArguments>();
  return {
      .name = "census",
      .summary = "Count the objects that Catagolue's soups leave",
      .examples = {"lanelife census --root lanelife --count 1000",
                   "lanelife census --root test --count 200 --symmetry D8_1 -o objects.csv"},
      .options = census_options(*arguments),
      .run =
          [arguments, &processes] {
            std::optional<CensusRun> run;
            processes.on_each([&] { run.emplace(*arguments, processes); });
            return run->run();
          },
  };
}

}  // namespace lanelife::cli
