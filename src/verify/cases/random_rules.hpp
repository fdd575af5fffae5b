// The rules and edges beyond Life on a torus or within dead edges. Each is drawn from the seed.
#pragma once

#include <random>
#include <vector>

#include <lanelife/edges.hpp>
#include <lanelife/rule.hpp>

namespace lanelife::verify {

/// Each rule that has a circuit of its own, and some of each class that shares one.
std::vector<Rule> draw_rules(std::mt19937_64& random);

/// Any of the 2^18.
Rule draw_life_like_rule(std::mt19937_64& random);
/// Any of the 2^512. Such a rule feels every neighbour, and tells left from right.
Rule draw_table_rule(std::mt19937_64& random);

/// Each twisted or shifted kind, on each pair of sides that it can have.
std::vector<Edges> draw_twisted_edges(std::mt19937_64& random);

}  // namespace lanelife::verify
