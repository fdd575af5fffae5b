#include <lanelife/lanelife.h>

#include <thread>

#include "support/boards.hpp"

namespace lanelife {
namespace {

testing::AssertionResult failed(LanelifeStatus status, const std::string& words,
                                LanelifeStatus expected = LANELIFE_ERROR_INVALID_ARGUMENT) {
  const std::string message = lanelife_error_message();
  return testing::AssertionResult(status == expected && message.find(words) != std::string::npos)
         << "status " << status << ": " << message;
}

class CApi : public testing::Test {
 protected:
  void SetUp() override {
    lanelife_engine_create(nullptr, &engine);
    lanelife_board_view(cells.data(), 10, 10, 1, &board);
    lanelife_batch_create(4, 4, 3, &batch);
  }
  void TearDown() override {
    lanelife_batch_destroy(batch);
    lanelife_board_destroy(board);
    lanelife_engine_destroy(engine);
  }

  LanelifeStatus use(LanelifeEngineOptions options) {
    options.struct_size = sizeof options;
    lanelife_engine_destroy(engine);
    return lanelife_engine_create(&options, &engine);
  }
  /// With only one field set.
  template <class T>
  LanelifeStatus use(T LanelifeEngineOptions::*field, std::type_identity_t<T> value) {
    LanelifeEngineOptions options{};
    options.*field = value;
    return use(options);
  }

  Board cells = soup({10, 10});
  LanelifeEngine* engine = nullptr;
  LanelifeBoard* board = nullptr;
  LanelifeBatch* batch = nullptr;
  LanelifeCycle cycle{7, 7};
};

TEST_F(CApi, AgreesWithCppOnEveryEdge) {
  for (const Edges& edges : test::all_edges()) {
    LanelifeEngineOptions options{};
    options.rule = "B36/S23";
    options.edges = static_cast<int>(edges.kind());
    options.sides = static_cast<int>(edges.sides());
    options.shift = edges.shift() == -70 ? -3 : edges.shift();  // 70 is a whole number of turns.
    options.threads = LANELIFE_ALL_CORES;
    const Edges same = options.shift == -3 ? Edges::shifted_torus(edges.sides(), -3) : edges;
    ASSERT_EQ(use(options), LANELIFE_OK);
    ASSERT_EQ(lanelife_board_fill_soup(board, 0.4, 5, 6), LANELIFE_OK);
    ASSERT_EQ(lanelife_step(engine, board, 5, nullptr), LANELIFE_OK);
    EXPECT_EQ(cells, test::stepped(soup({10, 10}, {0.4, 5, 6}), 5, {Rule::parse("B36/S23"), same}));
  }
}

TEST_F(CApi, NullIsAnErrorThatNamesTheArgument) {
  LanelifeBoard* made = board;
  std::size_t size = 99;
  int flag = 0;
  EXPECT_TRUE(failed(lanelife_board_from_text(nullptr, &made), "'text' is null"));
  EXPECT_EQ(made, nullptr);
  EXPECT_TRUE(failed(lanelife_board_size(board, &size, nullptr), "'height'"));
  EXPECT_EQ(size, 99);
  EXPECT_TRUE(failed(lanelife_board_create(1, 1, nullptr), "'board'"));
  EXPECT_TRUE(failed(lanelife_board_view(nullptr, 1, 1, 1, &made), "'words'"));
  EXPECT_TRUE(failed(lanelife_board_crop(nullptr, 0, 0, 1, 1, &made), "'source'"));
  EXPECT_TRUE(failed(lanelife_board_get(board, 0, 0, nullptr), "'alive'"));
  EXPECT_TRUE(failed(lanelife_board_invert(nullptr), "'board'"));
  EXPECT_TRUE(failed(lanelife_board_paste(board, nullptr, 0, 0, 0), "'pattern'"));
  EXPECT_TRUE(failed(lanelife_board_equal(board, nullptr, &flag), "'b'"));
  EXPECT_TRUE(failed(lanelife_board_pack_bytes(board, nullptr, 100, 10), "'bytes'"));
  EXPECT_TRUE(failed(lanelife_board_unpack_bytes(board, nullptr, 100, 10), "'bytes'"));
  EXPECT_TRUE(failed(lanelife_batch_board(nullptr, 0, &made), "'batch'"));
  EXPECT_TRUE(failed(lanelife_kernel_info(0, nullptr), "'info'"));
  EXPECT_TRUE(failed(lanelife_step(nullptr, board, 1, nullptr), "'engine'"));
  EXPECT_TRUE(failed(lanelife_step_batch(engine, nullptr, 1, nullptr), "'batch'"));
  EXPECT_TRUE(failed(lanelife_settle(engine, board, 9, nullptr, nullptr), "'cycle'"));
  EXPECT_TRUE(failed(lanelife_settle_batch(engine, batch, 9, nullptr, nullptr, 3), "'cycles'"));
  EXPECT_EQ(cells, soup({10, 10}));
}

TEST_F(CApi, BadSizesAreErrors) {
  constexpr std::size_t huge = std::size_t{1} << 61;
  constexpr LanelifeStatus memory = LANELIFE_ERROR_MEMORY_LIMIT;
  LanelifeBoard* made = nullptr;
  LanelifeBatch* many = nullptr;
  const LanelifeKernelInfo* info = nullptr;
  std::array<std::uint8_t, 100> bytes{};
  EXPECT_TRUE(failed(lanelife_board_create(0, 1, &made), "at least 1x1"));
  EXPECT_TRUE(failed(lanelife_board_create(SIZE_MAX, 1, &made), "'width' must be below 2^62"));
  EXPECT_TRUE(failed(lanelife_board_create(huge, huge, &made), "board", memory));
  EXPECT_TRUE(failed(lanelife_batch_create(8, 8, SIZE_MAX, &many), "batch", memory));
  EXPECT_TRUE(failed(lanelife_board_view(cells.data(), 65, 1, 1, &made), "stride of at least 2"));
  EXPECT_TRUE(failed(lanelife_board_view(cells.data(), 1, 8, huge, &made), "address space"));
  EXPECT_TRUE(failed(lanelife_batch_view(cells.data(), 1, 8, huge, &many), "address space"));
  EXPECT_TRUE(failed(lanelife_board_pack_bytes(board, bytes.data(), 99, 10), "too few"));
  EXPECT_TRUE(failed(lanelife_board_pack_bytes(board, bytes.data(), SIZE_MAX, huge), "'length'"));
  EXPECT_TRUE(failed(lanelife_board_unpack_bytes(board, bytes.data(), 100, 9), "too short"));
  EXPECT_TRUE(failed(lanelife_board_set(board, 10, 0, 1), "off the 10x10 board"));
  EXPECT_TRUE(failed(lanelife_board_crop(board, huge, 0, huge, 1, &made), "goes off"));
  EXPECT_TRUE(failed(lanelife_board_paste(board, board, 0, 0, 5), "no paste mode 5"));
  EXPECT_TRUE(failed(lanelife_batch_board(batch, 3, &made), "board 3 is outside"));
  EXPECT_TRUE(failed(lanelife_settle_batch(engine, batch, 9, nullptr, &cycle, 1), "'capacity'"));
  EXPECT_TRUE(failed(lanelife_kernel_info(kernels().size(), &info), "past the last"));
}

TEST_F(CApi, BadOptionsAreErrors) {
  using Options = LanelifeEngineOptions;
  EXPECT_TRUE(failed(use(&Options::rule, "B3/S29"), "character 6", LANELIFE_ERROR_PARSE));
  EXPECT_TRUE(failed(use(&Options::rule, "W110"), "W110", LANELIFE_ERROR_UNSUPPORTED));
  EXPECT_TRUE(failed(use(&Options::kernel, "abacus"), "abacus"));
  EXPECT_TRUE(failed(use(&Options::edges, 5), "'edges'"));
  EXPECT_TRUE(failed(use(&Options::sides, 2), "'sides'"));
  EXPECT_TRUE(failed(use(&Options::threads, -2), "'threads'"));
  Options shifted{};
  shifted.shift = 2;
  for (const int edges : {LANELIFE_EDGES_DEAD, LANELIFE_EDGES_KLEIN_BOTTLE}) {
    shifted.edges = edges;
    EXPECT_TRUE(failed(use(shifted), "'shift'"));
  }
  ASSERT_EQ(use(&Options::max_memory, 1), LANELIFE_OK);
  EXPECT_TRUE(failed(lanelife_step(engine, board, 1, nullptr), "", LANELIFE_ERROR_MEMORY_LIMIT));
}

TEST_F(CApi, OptionsFromANewerHeaderWorkUntilANewFieldIsSet) {
  struct {
    LanelifeCallOptions known;
    std::uint64_t added;
  } newer{};
  EXPECT_TRUE(failed(lanelife_step(engine, board, 1, &newer.known), "'struct_size'"));
  newer.known.struct_size = sizeof newer;
  EXPECT_EQ(lanelife_step(engine, board, 1, &newer.known), LANELIFE_OK);
  newer.added = 1;
  EXPECT_TRUE(
      failed(lanelife_step(engine, board, 1, &newer.known), "newer", LANELIFE_ERROR_UNSUPPORTED));
}

TEST_F(CApi, ProgressCanStopEachCall) {
  std::uint64_t done = 0;
  const auto stop = [](void* last, std::uint64_t so_far) {
    *static_cast<std::uint64_t*>(last) = so_far;
    return 0;
  };
  const LanelifeCallOptions call{sizeof call, stop, &done};
  ASSERT_EQ(use(&LanelifeEngineOptions::no_skip, 1), LANELIFE_OK);
  EXPECT_EQ(lanelife_step(engine, board, UINT64_MAX, &call), LANELIFE_STOPPED);
  EXPECT_EQ(cells, test::stepped(soup({10, 10}), done));
  EXPECT_EQ(lanelife_step_batch(engine, batch, 1, &call), LANELIFE_STOPPED);

  // On coprime sides, a glider comes home only after tens of millions of generations.
  Board wide = centred(test::glider(), {3000, 3001});
  LanelifeBoard* view = nullptr;
  ASSERT_EQ(lanelife_board_view(wide.data(), 3000, 3001, wide.stride(), &view), LANELIFE_OK);
  EXPECT_EQ(lanelife_settle(engine, view, UINT32_MAX, &call, &cycle), LANELIFE_STOPPED);
  EXPECT_EQ(cycle.period, 7);
  lanelife_board_destroy(view);
}

TEST_F(CApi, NoExceptionEscapes) {
  LanelifeCallOptions call{sizeof call, nullptr, nullptr};
  call.on_progress = [](void*, std::uint64_t) -> int { throw std::bad_alloc(); };
  EXPECT_TRUE(
      failed(lanelife_step(engine, board, 1, &call), "memory", LANELIFE_ERROR_MEMORY_LIMIT));
  call.on_progress = [](void*, std::uint64_t) -> int { throw 1; };
  EXPECT_TRUE(failed(lanelife_step(engine, board, 1, &call), "unknown", LANELIFE_ERROR_UNEXPECTED));
}

TEST_F(CApi, EachThreadHasItsOwnMessage) {
  const LanelifeStatus status = lanelife_board_invert(nullptr);
  std::thread([] {
    EXPECT_STREQ(lanelife_error_message(), "");
    lanelife_kernel_count(nullptr);
  }).join();
  EXPECT_TRUE(failed(status, "'board'"));
}

TEST_F(CApi, EachBoardOfABatchMayHaveItsOwnRule) {
  const std::array<const char*, 3> texts{"B/S012345678", nullptr, "B2-a/S12"};
  LanelifeRules* rules = nullptr;
  ASSERT_EQ(lanelife_rules_create(texts.data(), texts.size(), &rules), LANELIFE_OK);
  Batch boards({8, 8}, 3);
  fill_soups(boards);
  LanelifeBatch* view = nullptr;
  ASSERT_EQ(lanelife_batch_view(boards.data(), 8, 8, 3, &view), LANELIFE_OK);

  EXPECT_EQ(lanelife_step_batch_with_rules(engine, view, rules, 2, nullptr), LANELIFE_OK);
  EXPECT_EQ(Board(boards[0]), soup({8, 8}));
  EXPECT_EQ(Board(boards[1]), test::stepped(soup({8, 8}, {.index = 1}), 2));
  EXPECT_EQ(Board(boards[2]),
            test::stepped(soup({8, 8}, {.index = 2}), 2, {.rule = Rule::parse(texts[2])}));
  std::array<LanelifeCycle, 3> cycles{};
  EXPECT_EQ(lanelife_settle_batch_with_rules(engine, view, rules, 9, nullptr, cycles.data(), 3),
            LANELIFE_OK);
  EXPECT_EQ(cycles[0].transient, 0U);
  EXPECT_EQ(cycles[0].period, 1U);
  lanelife_batch_destroy(view);
  lanelife_rules_destroy(rules);
}

TEST_F(CApi, BadListsOfRulesAreRefused) {
  const std::array<const char*, 3> texts{"Life", "HighLife", "B9/S"};
  LanelifeRules* rules = nullptr;
  EXPECT_TRUE(
      failed(lanelife_rules_create(texts.data(), 3, &rules), "texts[2]: ", LANELIFE_ERROR_PARSE));
  EXPECT_TRUE(failed(lanelife_rules_create(nullptr, 3, &rules), "texts"));
  EXPECT_TRUE(failed(lanelife_step_batch_with_rules(engine, batch, rules, 1, nullptr), "rules"));
  ASSERT_EQ(lanelife_rules_create(texts.data(), 2, &rules), LANELIFE_OK);
  EXPECT_TRUE(failed(lanelife_step_batch_with_rules(engine, batch, rules, 1, nullptr), "not 2"));
  lanelife_rules_destroy(rules);
}

}  // namespace
}  // namespace lanelife
