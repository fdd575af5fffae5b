#include <lanelife/plugin.hpp>

#include <lanelife/verify.hpp>

#include "support/boards.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::verify {
namespace {

using test::fails_with;

void do_nothing(const std::uint64_t*, std::uint64_t*, std::size_t, std::size_t, std::size_t) {}

Plugin declaring(void (*edit)(LanelifePluginDescriptor&)) {
  LanelifePluginDescriptor descriptor{};
  descriptor.version = LANELIFE_PLUGIN_VERSION;
  edit(descriptor);
  return {"mine", do_nothing, &descriptor};
}

TEST(Plugin, TheExampleStepsAsTheEngineDoes) {
  const Plugin plugin = Plugin::load(LANELIFE_EXAMPLE_PLUGIN);
  EXPECT_EQ(plugin.name(), "life_plugin.so");
  const Board start = soup({131, 40});
  PluginBoard board(plugin, test::Borrowed(start).view());
  board.step(7);
  EXPECT_EQ(Board(board.view()), test::stepped(start, 7));
  board.assign(start);
  board.step(2);
  EXPECT_EQ(Board(board.view()), test::stepped(start, 2));
  EXPECT_THAT([&] { board.assign(soup({5, 5})); }, fails_with(ErrorCode::invalid_argument, "5x5"));
}

TEST(Plugin, SaysWhyItCannotBeLoaded) {
  EXPECT_THAT([] { Plugin::load("libc.so.6"); },  // Not looked for on the library path.
              fails_with(ErrorCode::io, "cannot load 'libc.so.6': cannot open"));
  EXPECT_THAT([] { Plugin("mine", nullptr); },
              fails_with(ErrorCode::invalid_argument, "does not export lanelife_plugin_step"));
  EXPECT_THAT([] { declaring([](auto& declared) { declared.version = 2; }); },
              fails_with(ErrorCode::unsupported, "version 2"));
  EXPECT_THAT([] { declaring([](auto& declared) { declared.alignment = 24; }); },
              fails_with(ErrorCode::invalid_argument, "alignment of 24"));
  const auto impossible = [](auto& declared) {
    declared.max_width = 63;
    declared.width_multiple = 64;
  };
  EXPECT_THAT([&] { declaring(impossible); }, fails_with(ErrorCode::invalid_argument, "no width"));
}

TEST(Plugin, IsSkippedOnACpuThatLacksWhatItDeclares) {
  const Plugin plugin("mine", [](auto...) { std::abort(); }, nullptr, {"avx2  neon", 16});
  EXPECT_EQ(plugin.word_bits(), 256);
  EXPECT_EQ(plugin.gates_per_word(), 16);
  const Result result = check_plugin(plugin);
  EXPECT_EQ(result.verdict, Verdict::skipped);
  EXPECT_THAT(result.skip_reason,
              testing::MatchesRegex("needs (avx2|neon| )+, which this CPU lacks"));
  EXPECT_THAT(
      [&] {
        PluginBoard(plugin, soup({8, 8}));
      },
      fails_with(ErrorCode::unsupported, "this CPU lacks"));
  EXPECT_THAT(
      [] {
        Plugin("mine", do_nothing, nullptr, {"avx3", 0});
      },
      fails_with(ErrorCode::invalid_argument, "'avx3', which is not one of: popcnt"));
  EXPECT_THAT(
      [] {
        Plugin("mine", do_nothing, nullptr, {nullptr, -1});
      },
      fails_with(ErrorCode::invalid_argument, "gates"));
}

TEST(Plugin, SupportsTheSizesThatItDeclares) {
  const Plugin plugin = declaring([](auto& declared) {
    declared.width_multiple = 64;
    declared.min_height = 3;
    declared.max_height = 9;
  });
  EXPECT_TRUE(plugin.supports({128, 3}) && plugin.supports({64, 9}));
  EXPECT_FALSE(plugin.supports({65, 3}) || plugin.supports({64, 2}) || plugin.supports({64, 10}));
  EXPECT_THAT(
      [&] {
        PluginBoard(plugin, soup({65, 3}));
      },
      fails_with(ErrorCode::unsupported, "does not support a 65x3 board"));
}

TEST(Plugin, GetsItsAlignmentAndItsEntryForManyGenerations) {
  const Plugin plugin = declaring([](auto& declared) {
    declared.alignment = 256;
    declared.step_many = [](std::uint64_t* cells, std::uint64_t* spare, std::size_t, std::size_t,
                            std::size_t stride, std::uint64_t generations) {
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(cells + stride) % 256, 0U);
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(spare) % 256, 0U);
      cells[0] = generations;
    };
  });
  PluginBoard board(plugin, soup({70, 3}));
  board.step(99);
  EXPECT_EQ(*board.view().data(), 99U);
}

}  // namespace
}  // namespace lanelife::verify
