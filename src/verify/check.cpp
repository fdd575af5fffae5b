#include <algorithm>

#include <lanelife/error.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/verify.hpp>

#include "verify/paper.hpp"
#include "verify/shrink.hpp"

namespace lanelife::verify {
namespace {

void record(const Subject& subject, Trial& trial, const Harness& harness, Result& result) {
  result.cases += trial.cases;
  result.seconds += trial.time.count();
  if (trial.failure && harness.replay) {
    result.failure = std::move(trial.failure);
    result.failure->repeatable = true;
  } else if (trial.failure) {
    result.failure = shrink(subject, trial, harness);
  }
}

/// Sets one paper to each subject that can run and has not failed.
void examine(const std::vector<Subject>& subjects, const std::function<std::vector<Case>()>& cases,
             const Harness& harness, std::vector<Result>& results) {
  std::optional<Paper> paper;
  std::vector<Exam> exams;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const Subject& subject = subjects[i];
    if (!subject.run || results[i].failure) continue;
    if (!paper) paper.emplace(cases(), harness.threads);
    auto questions =
        paper->questions_for(subject, harness.replay ? UINT64_MAX : subject.max_updates);
    if (!questions.empty()) exams.push_back({&subject, std::move(questions)});
  }
  std::vector<Trial> trials = run_trials(exams, harness.isolation, harness.timeout);
  for (std::size_t i = 0; i < exams.size(); ++i) {
    record(*exams[i].subject, trials[i], harness, results[exams[i].subject - subjects.data()]);
  }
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
                                   const Harness& harness) {
  require_valid(harness);
  std::vector<Result> results;
  results.reserve(subjects.size());
  for (const Subject& subject : subjects) results.push_back({subject.name});

  if (harness.replay) {
    const auto cases = [&] { return std::vector{*harness.replay}; };
    examine(subjects, cases, harness, results);
  } else {
    std::mt19937_64 seeds(harness.seed);
    for (const Family family : all_families()) {
      const auto cases = [&, seed = seeds()] { return plan(family, scope, seed, harness.share); };
      examine(subjects, cases, harness, results);
    }
  }
  for (std::size_t i = 0; i < subjects.size(); ++i) conclude(subjects[i], harness, results[i]);
  return results;
}

std::vector<Result> check_kernels_in(const Harness& harness,
                                     const std::vector<std::string>& names) {
  std::vector<Subject> subjects;
  std::ranges::transform(names, std::back_inserter(subjects), subject_named);
  return check_subjects(subjects, engine_scope(), harness);
}

Result check_plugin_in(const Harness& harness, const Plugin& plugin) {
  return check_subjects({plugin_subject(plugin)}, plugin_scope(plugin), harness).front();
}

std::vector<Result> check_kernels(const std::vector<std::string>& names, const Options& options) {
  return check_kernels_in({options}, names);
}

Result check_plugin(const Plugin& plugin, const Options& options) {
  return check_plugin_in({options}, plugin);
}

}  // namespace lanelife::verify
