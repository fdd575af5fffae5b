#include <algorithm>
#include <bit>
#include <random>
#include <regex>
#include <set>
#include <utility>

#include "support/boards.hpp"

namespace lanelife::test {
namespace {

std::string canonical(std::string_view text) { return to_string(Rule::parse(text)); }

/// The rule whose result is `next(neighbourhood)`.
template <class Next>
Rule rule_from(Next next) {
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) table[cells] = next(cells);
  return Rule(table);
}

/// A random rule that looks only at the cells in `mask`.
Rule random_map(std::mt19937& random, unsigned mask) {
  const Rule noise = rule_from([&](unsigned) { return random() % 2 == 0; });
  return rule_from([&](unsigned cells) { return noise.table()[cells & mask]; });
}

/// The least of a neighbourhood's eight images, by moving one cell at a time.
unsigned least_image(unsigned cells) {
  unsigned least = cells;
  for (unsigned symmetry = 0; symmetry < 8; ++symmetry) {
    unsigned image = 0;
    for (unsigned bit = 0; bit < 9; ++bit) {
      const unsigned x = (symmetry & 1) != 0 ? 2 - bit % 3 : bit % 3;
      const unsigned y = (symmetry & 2) != 0 ? 2 - bit / 3 : bit / 3;
      image |= (cells >> bit & 1) << ((symmetry & 4) != 0 ? 3 * x + y : 3 * y + x);
    }
    least = std::min(least, image);
  }
  return least;
}

TEST(Rule, ReadsTheSpellingsOfLife) {
  EXPECT_EQ(Rule().table().count(), 140);
  const char* const life_map =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAA"
      "A";
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "B3/23", "3/S23", "23/B3",
                           "S23/3", " B33 / S32\t", "Life", "Conway's Life", "LifeHistory",
                           "B3aceijknqry/S2ace2ikn3", life_map}) {
    EXPECT_EQ(Rule::parse(text), Rule()) << text;
    EXPECT_EQ(canonical(text), "B3/S23");
  }
}

TEST(Rule, HasOneSpellingInTheSimplestNotation) {
  const std::pair<const char*, const char*> spellings[] = {
      {"23/36", "B36/S23"},
      {"/2", "B2/S"},
      {"B2", "B2/S"},
      {"s3", "B/S3"},
      {"/", "B/S"},
      {"bs", "B/S"},
      {"Seeds", "B2/S"},
      {"high-life", "B36/S23"},
      {"Day & Night", "B3678/S34678"},
      {"day_and_night", "B3678/S34678"},
      {"2x2", "B36/S125"},
      {"Just Friends", "B2-a/S12"},
      {"b2s43h", "B2/S34H"},
      {"013/2v", "B2/S013V"},
      {"B/S01234V", "B/S012345678"},
      {"B0123456/SH", "B012345678/S"},
      {"B4e5c6cn7c8/S", "B4/SV"},
      {"B2NKIEC/S21", "B2-a/S12"},
      {"B2-ikn/S2aeik", "B2ace/S2-cn"},
      {"B4-qrtwyz/S4aceijknq", "B4aceijkn/S4-rtwyz"},
      {"B2-aceikn/S", "B/S"},
      {"mapgAAAAA==", "B0/SV"},
      {"MAPQAAAAP", "MAPQAAAAA"},
  };
  for (const auto& [text, expected] : spellings) EXPECT_EQ(canonical(text), expected) << text;
}

TEST(Rule, CountsTheRightNeighbours) {
  const auto one_of = [](unsigned neighbours) {
    return rule_from([=](unsigned cells) { return std::popcount(cells & neighbours) == 1; });
  };
  EXPECT_EQ(Rule::parse("B1/S1"), one_of(0b111'101'111));
  EXPECT_EQ(Rule::parse("B1/S1V"), one_of(0b010'101'010));
  EXPECT_EQ(Rule::parse("B1/S1H"), one_of(0b110'101'011));
}

TEST(Rule, GivesEachArrangementItsOwnLetter) {
  std::set<std::string> names;
  for (unsigned cells = 0; cells < 512; ++cells) {
    if (least_image(cells) != cells) continue;
    const Rule rule = rule_from([&](unsigned other) { return least_image(other) == cells; });
    // GoogleTest has only simple expressions on Windows.
    static const std::regex one_term("B[0-8][a-z]?/S|B/S[0-8][a-z]?");
    EXPECT_TRUE(std::regex_match(to_string(rule), one_term)) << to_string(rule);
    EXPECT_EQ(Rule::parse(to_string(rule)), rule);
    names.insert(to_string(rule));
  }
  EXPECT_EQ(names.size(), 102);
  EXPECT_TRUE(Rule::parse("B2i").table()[0b010'000'010]);
  EXPECT_TRUE(Rule::parse("B4t").table()[0b111'000'010]);
  EXPECT_TRUE(Rule::parse("S5i").table()[0b111'111'000]);
}

TEST(Rule, ReadsEachMapInItsOwnBitOrder) {
  const auto only = [](unsigned mask, unsigned alive) {
    return rule_from([=](unsigned cells) { return (cells & mask) == alive; });
  };
  // 'Q' sets index 1 alone, and 'I' index 2.
  EXPECT_EQ(Rule::parse("MAPQ" + std::string(85, 'A')), only(0b111'111'111, 0b000'000'001));
  EXPECT_EQ(Rule::parse("MAPQ" + std::string(21, 'A')), only(0b110'111'011, 0b010'000'000));
  EXPECT_EQ(Rule::parse("MAPI" + std::string(21, 'A')), only(0b110'111'011, 0b100'000'000));
  EXPECT_EQ(Rule::parse("MAPQAAAAA"), only(0b010'111'010, 0b000'000'010));
  // Not a table of 6 characters with a count of states.
  EXPECT_EQ(canonical("MAPAAAAAA/" + std::string(14, '1') + "w").size(), 25);
  EXPECT_EQ(canonical("MAPAAAAAA/" + std::string(15, '1')).size(), 25);
}

TEST(Rule, LifeLikeRulesKeepTheirSpelling) {
  std::mt19937 random(1);
  const auto list = [&] {
    std::string digits;
    for (char digit = '0'; digit <= '8'; ++digit) digits.append(random() % 2, digit);
    return digits;
  };
  for (int i = 0; i < 1000; ++i) {
    const std::string birth = list();
    const std::string survival = list();
    const std::string text = "B" + birth + "/S" + survival;
    ASSERT_EQ(canonical(text), text);
    ASSERT_EQ(canonical(survival + "/" + birth), text);
  }
}

TEST(Rule, AnyTableSurvivesItsSpelling) {
  std::mt19937 random(2);
  for (int i = 0; i < 50; ++i) {
    for (const auto& [mask, digits] : {std::pair{0777U, 86}, {0673U, 22}, {0272U, 6}}) {
      const Rule rule = random_map(random, mask);
      ASSERT_EQ(to_string(rule).size(), 3 + digits);
      ASSERT_EQ(Rule::parse(to_string(rule)), rule);
      ASSERT_EQ(Rule::parse(to_string(rule) + "=="), rule);
    }
    const Rule noise = random_map(random, 0777);
    const Rule rule = rule_from([&](unsigned cells) { return noise.table()[least_image(cells)]; });
    ASSERT_THAT(to_string(rule), testing::StartsWith("B"));
    ASSERT_EQ(Rule::parse(to_string(rule)), rule);
  }
}

TEST(Rule, ErrorsPointAtTheCharacter) {
  const std::pair<std::string, const char*> faults[] = {
      {"B3/S29", "the rule 'B3/S29' has '9' at character 6: a cell has only 8 neighbours"},
      {" B3 / S29", "'9' at character 9"},
      {"B5/SV", "'5' at character 2: a cell has only 4"},
      {"B2/S7H", "'7' at character 5: a cell has only 6"},
      {"B2z/S", "'z' at character 3: the letters of 2 are aceikn"},
      {"B3/S8a", "'a' at character 6: 0 and 8"},
      {"B2a/SH", "'a' at character 3: a rule that ends in V or H"},
      {"B2V/S", "'V' at character 3: V or H must come last"},
      {"B2-/S", "'/' at character 4: expected a letter"},
      {"B2-a2-c/S", "'2' at character 5: that count was already given"},
      {"B22a/S", "'2' at character 3"},
      {"B3/B6", "'B' at character 4: that list was already given"},
      {"B3,6/S23", "',' at character 3"},
      {"B3x", "'x' at character 3"},
      {"X3/S23", "'X' at character 1"},
      {"B3/S23/", "'/' at character 7"},
      {"B3/S23:T4", "':' at character 7: only a rule is wanted here, so leave out the bounds"},
      {"B3\n\x1B/S", "'B3?\?/S' has byte 27 at character 4"},
      {std::string("B3\0", 3), "byte 0 at character 3"},
      {"B" + std::string(999, '3') + "9", "33...' has '9' at character 1001"},
      {"23", "ends too soon: expected B, S or '/'"},
      {"", "ends too soon"},
      {"MAP", "ends too soon: MAP takes 86, 22 or 6 characters, not 0"},
      {"MAPAAA*AA", "'*' at character 7: expected a base64 digit"},
      {"MAPAAAAAA=", "'=' at character 10"},
      {"MAP" + std::string(87, 'A'), "at character 90: MAP takes 86, 22 or 6 characters, not 87"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { Rule::parse(fault.first); }, fails_with(ErrorCode::parse, fault.second));
  }
}

TEST(Rule, AFaultInTheBoundsIsOnePrintableLineToo) {
  EXPECT_THAT([] { RuleString::parse("B3/S23:T4\n\x1B"); },
              fails_with(ErrorCode::parse, "the bounds ':T4?\?' have something unexpected"));
}

TEST(Rule, TwoStateRulesAreReadInTheNotationsOfLargerFamilies) {
  const std::vector<std::pair<const char*, const char*>> same = {
      {"23/36/2", "B36/S23"},
      {"B36/S23/C2", "B36/S23"},
      {"g2b36s23", "B36/S23"},
      {"34/2/2H", "B2/S34H"},
      {"MAPAAAAAA/2", "B/S"},
      {"R1,C2,S2-3,B3,NM", "B3/S23"},
      {"R1,C0,M1,S3..4,B3..3,NM", "B3/S23"},
      {"R1,C2,S,B1,3-4,NN", "B134/SV"},
      {"r1,c0,m0,s3-4,b2,nh", "B2/S34H"},
      {"R1,C2,S0,8,B", "B/S08"},
      {"B36/S23History", "B36/S23"},
      {"LifeSuper", "B3/S23"},
      {"B2/S34HHistory", "B2/S34H"},
      {"MAPAAAAAASuper", "B/S"},
      {"23/3/2 history", "B3/S23"}};
  for (const auto& [text, plain] : same) EXPECT_EQ(Rule::parse(text), Rule::parse(plain)) << text;
  EXPECT_EQ(to_string(Rule::parse("MAPASuper")), "MAPASupeg");  // Its last four bits are padding.
  EXPECT_THAT([] { Rule::parse("g2b39s23"); }, fails_with(ErrorCode::parse, "'9' at character 5"));
  EXPECT_THAT([] { Rule::parse("R1,C2,S3-2,B3"); }, fails_with(ErrorCode::parse, "a range"));
  EXPECT_THAT([] { Rule::parse("R1,C2,S5,B3,NN"); },
              fails_with(ErrorCode::parse, "more neighbours"));
}

TEST(Rule, RefusesOtherFamiliesByName) {
  const auto expect_refused = [](const char* family, std::initializer_list<const char*> texts) {
    for (const char* text : texts) {
      EXPECT_THAT([&] { Rule::parse(text); }, fails_with(ErrorCode::unsupported, family)) << text;
    }
  };
  expect_refused("Generations", {"345/2/4", "/2/3", "B2/S345/C4", "g4b2s345", "B2-a/S/3H",
                                 "MAPAAAAAA/3", "MAPAAAAAA==/25"});
  expect_refused("Larger than Life",
                 {"R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58", "R1,C3,S2-3,B3"});
  expect_refused("isotropic hexagonal", {"B2o/S2m34H"});
  expect_refused("alias", {"tlife"});
  expect_refused("Wolfram", {"W110", "Rule 30"});
  expect_refused("rule table", {"WireWorld", "Banks-I", "SDSR-Loop", "JvN29"});
}

TEST(RuleString, ReadsAndWritesBounds) {
  EXPECT_EQ(RuleString::parse("B3/S23").bounds, std::nullopt);
  EXPECT_EQ(RuleString::parse("B3/S23:T0,0").bounds, Bounds{});
  EXPECT_EQ(RuleString::parse("B3/S23:P100,80").bounds, (Bounds{{100, 80}, Edges::dead()}));
  EXPECT_EQ(to_string(RuleString::parse("23/3:t10")), "B3/S23:T10,10");
  for (const char* text :
       {"23/3:", "23/3:T", "23/3:T4,", "23/3:X4", "23/3:T99999999999999999999"}) {
    EXPECT_THAT([&] { RuleString::parse(text); }, fails_with(ErrorCode::parse, "bounds"));
  }
}

TEST(Bounds, AreCentredAsInGolly) { EXPECT_EQ((Bounds{{10, 7}}).box(), (Box{-5, -3, 4, 3})); }

}  // namespace
}  // namespace lanelife::test
