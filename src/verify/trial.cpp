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

Transcript run_here(const Job& job) {
  Transcript transcript;
  job([&](std::string_view bytes) { transcript.sent += bytes; });
  return transcript;
}

}  // namespace

Trial run_trial(const Subject& subject, std::span<const Question> questions,
                const Isolation& isolation, std::chrono::milliseconds patience) {
  if (questions.empty()) return {};
  const Job job = [&](const auto& send) {
    for (const Question& question : questions) {
      if (auto fault = ask(subject, question)) return send(encode(std::move(*fault)));
      send(".");
    }
  };
  const Transcript transcript = isolation ? isolation(job, patience) : run_here(job);

  const std::string_view sent = transcript.sent;
  const std::size_t passed = std::min(sent.find_first_not_of('.'), sent.size());
  if (passed == questions.size() && transcript.ending.empty()) return {passed};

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
          transcript.timed_out};
}

Trial run_trial(const Subject& subject, const Case& call, const Isolation& isolation,
                std::chrono::milliseconds patience) {
  const Board expected = advanced(call.input, call.generations, call, subject.judge);
  const Question question{&call, &expected};
  Trial trial = run_trial(subject, {&question, 1}, isolation, patience);
  if (trial.failure) trial.failure->repeatable = true;
  return trial;
}

Board advanced(Board cells, std::uint64_t generations, const Case& call, reference::Step judge) {
  for (; generations > 0; --generations) judge(cells, call.rule, call.edges);
  return cells;
}

}  // namespace lanelife::verify
