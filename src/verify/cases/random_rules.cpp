#include "verify/cases/random_rules.hpp"

#include "rule/counts.hpp"

namespace lanelife::verify {
namespace {

Rule::Table draw_counts(std::mt19937_64& random, unsigned neighbours) {
  const auto birth = static_cast<unsigned>(random() % 512);
  const auto survival = static_cast<unsigned>(random() % 512);
  return table_of({birth, survival}, neighbours);
}

Rule::Table draw_entries(std::mt19937_64& random, int count) {
  Rule::Table table;
  while (count-- > 0) table.set(random() % table.size());
  return table;
}

/// The xor of a few products of cells, which lets the circuit for any rule skip branches.
Rule::Table draw_terms(std::mt19937_64& random, int count) {
  Rule::Table table;
  while (count-- > 0) {
    const std::uint64_t factors = random() % table.size();
    for (std::size_t cells = 0; cells < table.size(); ++cells) {
      if ((cells & factors) == factors) table.flip(cells);
    }
  }
  return table;
}

}  // namespace

Rule draw_life_like_rule(std::mt19937_64& random) {
  return Rule(draw_counts(random, moore_neighbours));
}

Rule draw_table_rule(std::mt19937_64& random) {
  Rule::Table table;
  for (std::size_t bits = 0; bits < table.size(); bits += 64) {
    table = table << 64 | Rule::Table(random());
  }
  return Rule(table);
}

std::vector<Rule> draw_rules(std::mt19937_64& random) {
  std::vector rules{Rule(), Rule(Rule::Table()), Rule(~Rule::Table())};
  for (const char* text : {"B36/S23", "B3678/S34678", "B2/S", "B2-a/S12", "B3/S2-i34q"}) {
    rules.push_back(Rule::parse(text));
  }
  // With its complement, a table has each entry both ways, and one of the two has B0.
  for (const Rule::Table& table :
       {draw_life_like_rule(random).table(), draw_life_like_rule(random).table(),
        draw_counts(random, von_neumann_neighbours), draw_counts(random, hexagonal_neighbours),
        draw_entries(random, 1), draw_entries(random, 12), draw_entries(random, 80),
        draw_terms(random, 3), draw_terms(random, 10), draw_table_rule(random).table()}) {
    rules.insert(rules.end(), {Rule(table), Rule(~table)});
  }
  return rules;
}

std::vector<Edges> draw_twisted_edges(std::mt19937_64& random) {
  std::vector edges{Edges::cross_surface(), Edges::sphere()};
  for (const auto sides : {Edges::Sides::top_and_bottom, Edges::Sides::left_and_right}) {
    const std::uint64_t most = random() % 2 == 0 ? 3 : 5000;
    const auto distance = static_cast<std::int64_t>(1 + random() % most);
    edges.insert(edges.end(),
                 {Edges::shifted_torus(sides, random() % 2 == 0 ? distance : -distance),
                  Edges::klein_bottle(sides), Edges::shifted_klein_bottle(sides)});
  }
  return edges;
}

}  // namespace lanelife::verify
