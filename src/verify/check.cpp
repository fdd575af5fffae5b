#include <algorithm>
#include <map>

#include <lanelife/error.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/verify.hpp>

#include "verify/shrink.hpp"

namespace lanelife::verify {
namespace {

/// Cases, and the answers to those that have been asked for.
class Paper {
 public:
  explicit Paper(std::vector<Case> cases) : cases_(std::move(cases)) {}

  std::vector<Question> questions_for(const Subject& subject, std::uint64_t max_updates) {
    std::vector<Question> questions;
    for (const Case& call : cases_) {
      const bool affordable = cell_updates(call.input.size(), call.generations) <= max_updates;
      if (!affordable || !subject.supports(call)) continue;
      const Question* previous = questions.empty() ? nullptr : &questions.back();
      questions.push_back({&call, &answer(call, subject.judge, previous)});
    }
    return questions;
  }

 private:
  static bool leads_to(const Case& earlier, const Case& later) {
    return earlier.generations <= later.generations && earlier.rule == later.rule &&
           earlier.edges == later.edges && earlier.input == later.input;
  }

  const Board& answer(const Case& call, reference::Step judge, const Question* previous) {
    auto& known = answers_[judge];
    if (const auto found = known.find(&call); found != known.end()) return found->second;
    const bool resume = previous != nullptr && leads_to(*previous->call, call);
    const Board& start = resume ? *previous->expected : call.input;
    const std::uint64_t done = resume ? previous->call->generations : 0;
    return known.emplace(&call, advanced(start, call.generations - done, call, judge))
        .first->second;
  }

  std::vector<Case> cases_;
  std::map<reference::Step, std::map<const Case*, Board>> answers_;
};

void examine(const Subject& subject, Paper& paper, const Options& options, Result& result) {
  const auto questions =
      paper.questions_for(subject, options.replay ? UINT64_MAX : subject.max_updates);
  const auto start = std::chrono::steady_clock::now();
  Trial trial = run_trial(subject, questions, options.isolation, options.timeout);
  result.cases += trial.cases;
  if (trial.failure && options.replay) {
    result.failure = std::move(trial.failure);
    result.failure->repeatable = true;
  } else if (trial.failure) {
    result.failure = shrink(subject, trial, options);
  }
  result.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void conclude(const Subject& subject, const Options& options, Result& result) {
  if (result.cases > 0) {
    result.verdict = result.failure ? Verdict::failed : Verdict::passed;
  } else if (!subject.run) {
    result.skip_reason = "cannot run on this CPU and operating system";
  } else {
    result.skip_reason = options.replay ? "does not support this case"
                                        : "supports no size that is small enough to check";
  }
}

void require_valid(const Options& options) {
  if (!(options.share > 0 && options.share <= 1)) {
    throw Error(ErrorCode::invalid_argument, "the share of cases must be over 0 and at most 1");
  }
  if (options.replay) Setup::parse(options.replay->setup);  // The caller's fault, not a kernel's.
}

Subject subject_named(const std::string& name) {
  const std::vector<KernelInfo> all = kernels();
  const auto kernel = std::ranges::find(all, name, &KernelInfo::name);
  if (kernel == all.end()) {
    throw Error(ErrorCode::invalid_argument, "kernel '" + name + "' is unknown");
  }
  return kernel->supported ? engine_subject(engine::choose_kernel(name)) : Subject{name};
}

}  // namespace

std::vector<Result> check_subjects(const std::vector<Subject>& subjects, const Scope& scope,
                                   const Options& options) {
  require_valid(options);
  std::vector<Result> results;
  results.reserve(subjects.size());
  for (const Subject& subject : subjects) results.push_back({subject.name});

  const auto examine_all = [&](auto make_cases) {
    std::optional<Paper> paper;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      if (!subjects[i].run || results[i].failure) continue;
      if (!paper) paper.emplace(make_cases());
      examine(subjects[i], *paper, options, results[i]);
    }
  };
  if (options.replay) {
    examine_all([&] { return std::vector{*options.replay}; });
  } else {
    std::mt19937_64 seeds(options.seed);
    for (const Family family : all_families()) {
      examine_all([&, seed = seeds()] { return plan(family, scope, seed, options.share); });
    }
  }
  for (std::size_t i = 0; i < subjects.size(); ++i) conclude(subjects[i], options, results[i]);
  return results;
}

std::vector<Result> check_kernels(const std::vector<std::string>& names, const Options& options) {
  std::vector<Subject> subjects;
  std::ranges::transform(names, std::back_inserter(subjects), subject_named);
  return check_subjects(subjects, engine_scope(), options);
}

Result check_plugin(const Plugin& plugin, const Options& options) {
  return check_subjects({plugin_subject(plugin)}, plugin_scope(plugin), options).front();
}

}  // namespace lanelife::verify
