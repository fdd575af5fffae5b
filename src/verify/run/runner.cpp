#include "verify/run/runner.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>

#include "runtime/thread_pool.hpp"
#include "verify/run/worlds.hpp"

namespace lanelife::verify {
namespace {

struct UnsolvedCase {
  const Case* call;
  std::optional<Board>* expected;
};

/// Cases with one start, shortest first, so that the oracle goes on from one to the next.
using CaseChain = std::vector<UnsolvedCase>;

bool leads_to(const Case& earlier, const Case& later) {
  // A world's result has lost where its cells are, so no case can go on from it.
  if (Setup::parse(earlier.setup).is_world() || Setup::parse(later.setup).is_world()) return false;
  return earlier.generations <= later.generations && earlier.rule == later.rule &&
         earlier.edges == later.edges && earlier.input == later.input;
}

void solve(const CaseChain& chain, const KernelUnderTest& tested) {
  const Board* start = &chain.front().call->input;
  std::uint64_t done = 0;
  for (const auto& [call, expected] : chain) {
    start = &expected->emplace(
        step_with_oracle(*start, call->generations - done, *call, tested.oracle_for(*call)));
    done = call->generations;
  }
}

void solve_all(std::vector<CaseChain>& chains, const KernelUnderTest& tested, int most_threads) {
  // The longest go first, so that the threads finish together.
  std::ranges::sort(chains, std::greater{}, [](const CaseChain& chain) {
    return cell_updates(chain.back().call->input.size(), chain.back().call->generations);
  });
  const auto threads =
      std::max<std::ptrdiff_t>(std::min<std::ptrdiff_t>(most_threads, std::ssize(chains)), 1);
  std::vector<std::exception_ptr> errors(threads);
  std::atomic<std::size_t> next = 0;
  runtime::ThreadPool().run(static_cast<int>(threads), [&](int thread) {
    try {
      for (std::size_t i = next++; i < chains.size(); i = next++) solve(chains[i], tested);
    } catch (...) {
      errors[thread] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

// A kernel may run in another process, so its outcome comes back as bytes:
//
//   . . . . .                    one for each case that passed
//   ! cause \n actual words      then perhaps a fault

std::size_t bytes_in(const Board& board) { return board.stride() * board.height() * 8; }

std::string encode_fault(Fault fault) {
  std::ranges::replace(fault.cause, '\n', ' ');
  std::string bytes = '!' + fault.cause + '\n';
  if (fault.actual) {
    bytes.append(reinterpret_cast<const char*>(fault.actual->data()), bytes_in(*fault.actual));
  }
  return bytes;
}

Fault decode_fault(std::string_view bytes, Size size) {
  const std::size_t line = std::min(bytes.find('\n'), bytes.size());
  Fault fault{std::string(bytes.substr(1, line - 1))};
  if (Board actual(size); bytes.size() == line + 1 + bytes_in(actual)) {
    std::memcpy(actual.data(), bytes.data() + line + 1, bytes_in(actual));
    fault.actual = std::move(actual);
  }
  return fault;
}

std::optional<Fault> run_catching(const KernelUnderTest& tested, const SolvedCase& solved) {
  try {
    return tested.run(*solved.call, *solved.expected);
  } catch (const std::exception& error) {
    return Fault{std::string("threw an exception: ") + error.what()};
  }
}

IsolatedWork work_for(const CaseList& list) {
  return [&list](const auto& send) {
    for (const SolvedCase& solved : list.cases) {
      if (auto fault = run_catching(*list.tested, solved))
        return send(encode_fault(std::move(*fault)));
      send(".");
    }
  };
}

std::vector<Transcript> run_in_this_process(std::span<const IsolatedWork> work) {
  std::vector<Transcript> transcripts(work.size());
  for (std::size_t i = 0; i < work.size(); ++i) {
    const auto start = std::chrono::steady_clock::now();
    work[i]([&](std::string_view bytes) { transcripts[i].sent += bytes; });
    transcripts[i].time = std::chrono::steady_clock::now() - start;
  }
  return transcripts;
}

Outcome outcome_of(std::span<const SolvedCase> cases, const Transcript& transcript) {
  const std::string_view sent = transcript.sent;
  const std::size_t passed = std::min(sent.find_first_not_of('.'), sent.size());
  if (passed == cases.size() && transcript.ending.empty())
    return {.cases = passed, .time = transcript.time};

  const std::size_t ran = std::min(passed + 1, cases.size());
  const auto [call, expected] = cases[ran - 1];
  Fault fault{transcript.ending.empty() ? "ended its process" : transcript.ending};
  if (passed < sent.size()) fault = decode_fault(sent.substr(passed), call->input.size());
  const auto wrong_cell = fault.actual ? first_difference(*fault.actual, *expected) : std::nullopt;
  return {ran,
          Failure{.example = *call,
                  .cause = fault.cause,
                  .expected = *expected,
                  .actual = std::move(fault.actual),
                  .first_wrong_cell = wrong_cell,
                  .output = transcript.output},
          transcript.timed_out, transcript.time};
}

}  // namespace

std::vector<const Case*> ExpectedResults::cases_for(const KernelUnderTest& tested,
                                                    std::uint64_t max_updates) const {
  std::vector<const Case*> chosen;
  for (const Case& call : cases_) {
    const bool affordable = cell_updates(call.input.size(), call.generations) <= max_updates;
    if (affordable && tested.supports(call)) chosen.push_back(&call);
  }
  return chosen;
}

std::vector<SolvedCase> ExpectedResults::solved(const std::vector<const Case*>& cases,
                                                const KernelUnderTest& tested) {
  std::vector<std::optional<Board>>& expected = expected_[tested.oracle];
  expected.resize(cases_.size());
  std::vector<SolvedCase> chosen;
  std::vector<CaseChain> chains;
  for (const Case* const one : cases) {
    const Case& call = *one;
    const std::size_t i = one - cases_.data();
    chosen.push_back({&call, nullptr});
    if (expected[i]) continue;
    if (chains.empty() || !leads_to(*chains.back().back().call, call)) chains.emplace_back();
    chains.back().push_back({&call, &expected[i]});
  }
  solve_all(chains, tested, threads_);
  for (SolvedCase& solved : chosen) solved.expected = &*expected[solved.call - cases_.data()];
  return chosen;
}

std::vector<Outcome> run_case_lists(std::span<const CaseList> lists, const Isolation& isolation,
                                    std::chrono::milliseconds timeout) {
  std::vector<IsolatedWork> work;
  work.reserve(lists.size());
  for (const CaseList& list : lists) {
    work.push_back(work_for(list));
    // A case that is known to be slow is not taken for a hang.
    for (const SolvedCase& solved : list.cases) {
      const std::chrono::duration<double> expected(
          std::min(list.tested->seconds(*solved.call), 1e5));
      timeout = std::max(timeout, std::chrono::ceil<std::chrono::milliseconds>(10 * expected));
    }
  }
  const std::vector<Transcript> transcripts =
      isolation ? isolation(work, timeout) : run_in_this_process(work);
  std::vector<Outcome> outcomes;
  outcomes.reserve(lists.size());
  for (std::size_t i = 0; i < lists.size(); ++i) {
    outcomes.push_back(outcome_of(lists[i].cases, transcripts[i]));
  }
  return outcomes;
}

Outcome run_case(const KernelUnderTest& tested, const Case& call, const Isolation& isolation,
                 std::chrono::milliseconds timeout) {
  const Board expected =
      step_with_oracle(call.input, call.generations, call, tested.oracle_for(call));
  const CaseList list{&tested, {{&call, &expected}}};
  Outcome outcome = std::move(run_case_lists({&list, 1}, isolation, timeout).front());
  if (outcome.failure) outcome.failure->repeatable = true;
  return outcome;
}

Board step_with_oracle(Board cells, std::uint64_t generations, const Case& call,
                       reference::Step oracle) {
  if (Setup::parse(call.setup).is_world()) return world_result(cells, generations, call, oracle);
  for (; generations > 0; --generations) oracle(cells, call.rule, call.edges);
  return cells;
}

}  // namespace lanelife::verify
