// The checker in this process. tests/cli/check_test.cpp has the flaws that need isolation.
#include <lanelife/verify.hpp>

#include <algorithm>
#include <thread>

#include "support/boards.hpp"
#include "verify/cases/families.hpp"
#include "verify/run/kernel_under_test.hpp"

extern "C" void correct_step(const uint64_t* in, uint64_t* out, size_t width, size_t height,
                             size_t stride);

namespace lanelife::verify {
namespace {

using testing::HasSubstr;

Failure failure_of(const engine::KernelEntry& entry) {
  return check_all({engine_under_test(entry)}, engine_capabilities(), {}).front().failure.value();
}

/// An engine whose whole step is `step`.
Failure failure_of(reference::Step step) { return failure_of({"wrong", "", nullptr, step}); }

TEST(Check, SkipsExactlyTheKernelsThatCannotRun) {
  const std::vector<Result> results = check_kernels(test::kernel_names(), {.share = 0.01});
  ASSERT_EQ(results.size(), kernels().size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const bool supported = kernels()[i].supported;
    EXPECT_EQ(results[i].verdict, supported ? Verdict::passed : Verdict::skipped);
    EXPECT_EQ(results[i].cases > 0, supported);
    EXPECT_EQ(results[i].skip_reason.empty(), supported);
  }
}

TEST(Check, SharesOutTheReferencesWorkWithoutChangingTheCases) {
  const Options options{.share = 0.02};
  RunOptions threaded{options};
  threaded.threads = 3;
  const Result shared = check_kernels_with(threaded, {"portable"}).front();
  EXPECT_EQ(shared.verdict, Verdict::passed);
  EXPECT_EQ(shared.cases, check_kernels({"portable"}, options).front().cases);
}

TEST(Check, RefusesBadOptions) {
  EXPECT_THAT([] { check_kernels({"mmx"}); }, test::fails_with(ErrorCode::invalid_argument, "mmx"));
  EXPECT_THAT([] { check_kernels({"scalar"}, {.share = 0}); },
              test::fails_with(ErrorCode::invalid_argument, "share"));
  for (const char* setup :
       {"tuning=none", "threads=0", "gap=-1", "padding=1x", "colour=1", "gap"}) {
    const Options options{.replay = Case{.input = Board({3, 3}), .setup = setup}};
    EXPECT_THAT([&] { check_kernels({"scalar"}, options); },
                test::fails_with(ErrorCode::parse, setup));
  }
}

TEST(Check, CatchesAnEngineThatIgnoresDeadEdges) {
  const Failure failure = failure_of([](BoardView board, const Rule& rule, const Edges&) {
    reference::step_table(board, rule, Edges::torus());
  });
  EXPECT_EQ(failure.example.edges, Edges::dead());
  EXPECT_LE(population(failure.example.input), 3U);
  EXPECT_NE(failure.expected.get(failure.first_wrong_cell.value()),
            failure.actual->get(*failure.first_wrong_cell));
}

TEST(Check, CatchesAnEngineThatMistakesAnyTwistedEdgesForATorus) {
  static Edges mistaken;
  for (const Edges& edges : test::all_edges()) {
    if (edges == Edges::torus() || edges == Edges::dead()) continue;
    mistaken = edges;
    const Failure failure = failure_of([](BoardView board, const Rule& rule, const Edges& given) {
      const bool wrong = given.kind() == mistaken.kind() && given.sides() == mistaken.sides() &&
                         (given.shift() == 0) == (mistaken.shift() == 0);
      reference::step_table(board, rule, wrong ? Edges::torus() : given);
    });
    EXPECT_EQ(failure.example.edges.kind(), edges.kind());
    EXPECT_LE(failure.example.input.width() * failure.example.input.height(), 16);
  }
}

TEST(Check, CatchesAnEngineThatIgnoresB0) {
  const Failure failure = failure_of([](BoardView board, const Rule& rule, const Edges& edges) {
    reference::step_table(board, Rule(Rule::Table(rule.table()).reset(0)), edges);
  });
  EXPECT_TRUE(failure.example.rule.table()[0]);
  EXPECT_EQ(failure.example.input, Board({1, 1}));
}

TEST(Check, CatchesAnEngineThatClearsTheCallersTailBits) {
  const Failure failure = failure_of([](BoardView board, const Rule& rule, const Edges& edges) {
    Board copy{ConstBoardView(board)};
    reference::step_table(copy, rule, edges);
    for (int y = 0; y < board.height(); ++y) std::copy_n(copy.row(y), copy.stride(), board.row(y));
  });
  EXPECT_EQ(failure.cause, "changed bits past the width in row 0");
  EXPECT_EQ(failure.example.input, Board({1, 1}));
}

TEST(Check, ReportsAnExceptionAsAFailure) {
  const Failure failure =
      failure_of([](BoardView, const Rule&, const Edges&) { throw std::runtime_error("oh\nno"); });
  EXPECT_EQ(failure.cause, "threw an exception: oh no");
  EXPECT_FALSE(failure.actual);
}

TEST(Check, ReachesOtherThreads) {
  static const std::thread::id caller = std::this_thread::get_id();
  kernel::Kernel lazy = kernel::portable;
  lazy.life.long_rows = [](const kernel::Program& program, const kernel::RowShape& shape,
                           const kernel::LongRows& tile) {
    if (std::this_thread::get_id() != caller) return;
    std::this_thread::yield();  // Or the caller might take every task.
    kernel::portable.life.long_rows(program, shape, tile);
  };
  EXPECT_THAT(failure_of({"lazy", "", &lazy}).example.setup, HasSubstr("threads="));
}

/// Takes only aligned rows of whole pairs of words, and is a generation short at `wrong_count`.
template <std::uint64_t wrong_count>
Plugin choosy_plugin() {
  LanelifePluginDescriptor descriptor{};
  descriptor.version = LANELIFE_PLUGIN_VERSION;
  descriptor.width_multiple = 128;
  descriptor.max_width = 400;
  descriptor.min_height = 7;
  descriptor.max_height = 20;
  descriptor.alignment = 32;
  descriptor.step_many = [](uint64_t* cells, uint64_t* spare, size_t width, size_t height,
                            size_t stride, uint64_t generations) {
    ASSERT_TRUE(width % 128 == 0 && width <= 400 && height >= 7 && height <= 20 && stride % 4 == 0);
    ASSERT_EQ((reinterpret_cast<uintptr_t>(cells) | reinterpret_cast<uintptr_t>(spare)) % 32, 0U);
    for (uint64_t done = generations == wrong_count ? 1 : 0; done < generations; ++done) {
      correct_step(cells, spare, width, height, stride);
      for (size_t y = 0; y < height; ++y)
        std::copy_n(spare + y * stride, width / 64, cells + y * stride);
    }
  };
  return {"choosy", correct_step, &descriptor};
}

TEST(Check, KeepsToWhatAPluginDeclares) {
  EXPECT_EQ(check_plugin(choosy_plugin<0>(), {.share = 0.1}).verdict, Verdict::passed);
}

TEST(Check, CatchesAFaultAtOneGenerationCount) {
  const Failure failure = check_plugin(choosy_plugin<33>(), {.share = 0.1}).failure.value();
  EXPECT_THAT(failure.cause, HasSubstr("step_many"));
  EXPECT_EQ(failure.example.generations, 33U);
  EXPECT_TRUE(failure.repeatable);
}

}  // namespace
}  // namespace lanelife::verify
