// What the table of rules and edges needs beyond timing a board.
#pragma once

#include <string>

#include <lanelife/rule.hpp>

namespace lanelife::bench {

/// Of the same 100 random Life-like rules, the one that this kernel steps slowest on a small board.
Rule slowest_life_like_rule(const std::string& kernel);

/// From a rule's spelling to its first generation on a tiny board.
double preparation_seconds(const Rule& rule, const std::string& kernel);

}  // namespace lanelife::bench
