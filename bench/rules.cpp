#include "bench/rules.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include <lanelife/engine.hpp>
#include <lanelife/soup.hpp>

#include "bench/stopwatch.hpp"
#include "verify/cases/random_rules.hpp"

namespace lanelife::bench {

Rule slowest_life_like_rule(const std::string& kernel) {
  struct Candidate {
    Rule rule;
    double seconds = std::numeric_limits<double>::infinity();
  };
  std::mt19937_64 random(1);
  std::vector<Candidate> candidates(100);
  for (Candidate& candidate : candidates) candidate.rule = verify::draw_life_like_rule(random);

  // Rounds keep a rule's runs apart, so that one disturbance cannot spoil them all.
  const Board start = soup({512, 512});
  for (int round = 0; round < 4; ++round) {
    for (auto& [rule, seconds] : candidates) {
      Engine engine({.rule = rule, .kernel = kernel, .skip_idle = false});
      Board board = start;
      seconds = std::min(seconds, seconds_of([&] { engine.step(board, 128); }));
    }
  }
  return std::ranges::max(candidates, {}, &Candidate::seconds).rule;
}

double preparation_seconds(const Rule& rule, const std::string& kernel) {
  const std::string text = to_string(rule);
  Board board({8, 8});
  return seconds_of([&] { Engine({.rule = Rule::parse(text), .kernel = kernel}).step(board); });
}

}  // namespace lanelife::bench
