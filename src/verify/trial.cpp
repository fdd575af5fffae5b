// A job may run in another process, so all that it learns comes back as bytes:
//
//   . . . . .                    one for each case that passed
//   ! cause \n actual words      then perhaps a fault
#include "verify/trial.hpp"

#include <algorithm>
#include <cstring>
#include <exception>

namespace lanelife::verify {
namespace {

std::size_t bytes_in(const Board& board) { return board.stride() * board.height() * 8; }

std::string encode(Fault fault) {
  std::ranges::replace(fault.cause, '\n', ' ');
  std::string bytes = '!' + fault.cause + '\n';
  if (fault.actual) {
    bytes.append(reinterpret_cast<const char*>(fault.actual->data()), bytes_in(*fault.actual));
  }
  return bytes;
}

Fault decode(std::string_view bytes, Size size) {
  const std::size_t line = std::min(bytes.find('\n'), bytes.size());
  Fault fault{std::string(bytes.substr(1, line - 1))};
  if (Board actual(size); bytes.size() == line + 1 + bytes_in(actual)) {
    std::memcpy(actual.data(), bytes.data() + line + 1, bytes_in(actual));
    fault.actual = std::move(actual);
  }
  return fault;
}

std::optional<Fault> ask(const Subject& subject, const Question& question) {
  try {
    return subject.run(*question.call, *question.expected);
  } catch (const std::exception& error) {
    return Fault{std::string("threw an exception: ") + error.what()};
  }
}

Job job_for(const Exam& exam) {
  return [&exam](const auto& send) {
    for (const Question& question : exam.questions) {
      if (auto fault = ask(*exam.subject, question)) return send(encode(std::move(*fault)));
      send(".");
    }
  };
}

std::vector<Transcript> run_here(std::span<const Job> jobs) {
  std::vector<Transcript> transcripts(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto start = std::chrono::steady_clock::now();
    jobs[i]([&](std::string_view bytes) { transcripts[i].sent += bytes; });
    transcripts[i].time = std::chrono::steady_clock::now() - start;
  }
  return transcripts;
}

Trial mark(std::span<const Question> questions, const Transcript& transcript) {
  const std::string_view sent = transcript.sent;
  const std::size_t passed = std::min(sent.find_first_not_of('.'), sent.size());
  if (passed == questions.size() && transcript.ending.empty())
    return {.cases = passed, .time = transcript.time};

  const std::size_t cases = std::min(passed + 1, questions.size());
  const auto [call, expected] = questions[cases - 1];
  Fault fault{transcript.ending.empty() ? "ended its process" : transcript.ending};
  if (passed < sent.size()) fault = decode(sent.substr(passed), call->input.size());
  const auto wrong_cell = fault.actual ? first_difference(*fault.actual, *expected) : std::nullopt;
  return {cases,
          Failure{.example = *call,
                  .cause = fault.cause,
                  .expected = *expected,
                  .actual = std::move(fault.actual),
                  .first_wrong_cell = wrong_cell,
                  .output = transcript.output},
          transcript.timed_out, transcript.time};
}

}  // namespace

std::vector<Trial> run_trials(std::span<const Exam> exams, const Isolation& isolation,
                              std::chrono::milliseconds patience) {
  std::vector<Job> jobs;
  std::ranges::transform(exams, std::back_inserter(jobs), job_for);
  const std::vector<Transcript> transcripts =
      isolation ? isolation(jobs, patience) : run_here(jobs);
  std::vector<Trial> trials;
  std::ranges::transform(exams, transcripts, std::back_inserter(trials), mark, &Exam::questions);
  return trials;
}

Trial run_trial(const Subject& subject, const Case& call, const Isolation& isolation,
                std::chrono::milliseconds patience) {
  const Board expected = advanced(call.input, call.generations, call, subject.judge);
  const Exam exam{&subject, {{&call, &expected}}};
  Trial trial = std::move(run_trials({&exam, 1}, isolation, patience).front());
  if (trial.failure) trial.failure->repeatable = true;
  return trial;
}

Board advanced(Board cells, std::uint64_t generations, const Case& call, reference::Step judge) {
  for (; generations > 0; --generations) judge(cells, call.rule, call.edges);
  return cells;
}

}  // namespace lanelife::verify
