#include "support/boards.hpp"

namespace lanelife::test {
namespace {

TEST(Rule, ReadsTheSpellingsOfLife) {
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "23/3", "B3/23", "B3 / S32", "Life"}) {
    EXPECT_EQ(to_string(Rule::parse(text)), "B3/S23");
  }
  EXPECT_EQ(Rule().table().count(), 140);
  EXPECT_THAT([] { Rule::parse("B36/S23"); }, fails_with(ErrorCode::unsupported, "B36/S23"));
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
