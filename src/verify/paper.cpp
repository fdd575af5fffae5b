#include "verify/paper.hpp"

#include <algorithm>
#include <atomic>
#include <future>

namespace lanelife::verify {
namespace {

struct Blank {
  const Case* call;
  std::optional<Board>* answer;
};

/// Cases with one start, shortest first, so that each answer goes on from the one before.
using Chain = std::vector<Blank>;

bool leads_to(const Case& earlier, const Case& later) {
  return earlier.generations <= later.generations && earlier.rule == later.rule &&
         earlier.edges == later.edges && earlier.input == later.input;
}

std::uint64_t cost(const Chain& chain) {
  return cell_updates(chain.back().call->input.size(), chain.back().call->generations);
}

void solve(const Chain& chain, reference::Step judge) {
  const Board* start = &chain.front().call->input;
  std::uint64_t done = 0;
  for (const auto& [call, answer] : chain) {
    start = &answer->emplace(advanced(*start, call->generations - done, *call, judge));
    done = call->generations;
  }
}

void solve_all(std::vector<Chain>& chains, reference::Step judge, int threads) {
  std::ranges::sort(chains, std::greater{},
                    cost);  // Or one thread would finish long after the rest.
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < chains.size(); i = next++) solve(chains[i], judge);
  };
  std::vector<std::future<void>> others;
  for (int i = 1; i < threads && i < std::ssize(chains); ++i) others.push_back(std::async(work));
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace

std::vector<Question> Paper::questions_for(const Subject& subject, std::uint64_t max_updates) {
  auto& answers = answers_[subject.judge];
  std::vector<Question> questions;
  std::vector<Chain> chains;
  for (const Case& call : cases_) {
    const bool affordable = cell_updates(call.input.size(), call.generations) <= max_updates;
    if (!affordable || !subject.supports(call)) continue;
    questions.push_back({&call, nullptr});
    std::optional<Board>& answer = answers[&call];
    if (answer) continue;
    if (chains.empty() || !leads_to(*chains.back().back().call, call)) chains.emplace_back();
    chains.back().push_back({&call, &answer});
  }
  solve_all(chains, subject.judge, threads_);
  for (Question& question : questions) question.expected = &answers.at(question.call).value();
  return questions;
}

}  // namespace lanelife::verify
