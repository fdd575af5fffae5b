/* Calls every function from C. Errors, and agreement with C++, are in capi_test.cpp. */
#include <lanelife/lanelife.h>

#include <string.h>

#include "expect.h"

static void expect_cells(const LanelifeBoard* board, const char* text) {
  LanelifeBoard* expected;
  int equal;
  OK(lanelife_board_from_text(text, &expected));
  OK(lanelife_board_equal(board, expected, &equal));
  lanelife_board_destroy(expected);
  expect(equal, text, __LINE__);
}

static void glider_flies_in_the_callers_memory(LanelifeEngine* engine) {
  uint64_t words[16] = {0x100, 7}, population, hash, moved_hash;
  LanelifeBoard *glider, *board, *moved;
  LanelifeCycle cycle;
  size_t x, y, width, height;
  OK(lanelife_board_view(words, 8, 8, 2, &board));
  OK(lanelife_board_bounding_box(board, &x, &y, &width, &height));
  EXPECT(x == 0 && y == 0 && width == 0 && height == 0);
  OK(lanelife_board_from_text(".#. ..# ###", &glider));
  OK(lanelife_board_paste(board, glider, 2, 1, LANELIFE_PASTE_OR));

  OK(lanelife_step(engine, board, 4, NULL));
  EXPECT(words[0] == 0x100 && words[1] == 7 && words[8] == 0x38);
  OK(lanelife_board_population(board, &population));
  OK(lanelife_board_bounding_box(board, &x, &y, &width, &height));
  EXPECT(population == 5 && x == 3 && y == 2 && width == 3 && height == 3);
  OK(lanelife_board_crop(board, x, y, width, height, &moved));
  OK(lanelife_board_hash(glider, &hash));
  OK(lanelife_board_hash(moved, &moved_hash));
  EXPECT(hash == moved_hash);

  OK(lanelife_settle(engine, board, 32, NULL, &cycle));
  EXPECT(cycle.transient == 0 && cycle.period == 32);
  OK(lanelife_settle(engine, board, 31, NULL, &cycle));
  EXPECT(cycle.period == 0);
  lanelife_board_destroy(moved);
  lanelife_board_destroy(glider);
  lanelife_board_destroy(board);
}

static void cells_go_in_and_out(void) {
  uint8_t bytes[7] = {0, 9, 0, '*', 1, 0, 0};
  LanelifeBoard* board;
  uint64_t* words;
  size_t width, height, stride;
  int alive;
  OK(lanelife_board_create(3, 2, &board));
  OK(lanelife_board_size(board, &width, &height));
  OK(lanelife_board_pack_bytes(board, bytes, sizeof bytes, 4));
  OK(lanelife_board_set(board, 2, 1, 1));
  OK(lanelife_board_get(board, 1, 0, &alive));
  OK(lanelife_board_words(board, &words, &stride));
  EXPECT(width == 3 && height == 2 && alive == 1 && stride == 1 && words[1] == 5);
  OK(lanelife_board_invert(board));
  OK(lanelife_board_unpack_bytes(board, bytes, sizeof bytes, 4));
  EXPECT(memcmp(bytes, "\1\0\1*\0\1\0", sizeof bytes) == 0);
  OK(lanelife_board_fill_soup(board, 1, 0, 0));
  expect_cells(board, "### ###");
  lanelife_board_destroy(board);
}

static void batches_step_and_settle(LanelifeEngine* engine) {
  uint64_t words[10] = {[2] = 14, [6] = 4}; /* A blinker, and a lone cell. */
  LanelifeBatch* batch;
  LanelifeBoard* first;
  LanelifeCycle cycles[2];
  OK(lanelife_batch_view(words, 5, 5, 2, &batch));
  OK(lanelife_settle_batch(engine, batch, 100, NULL, cycles, 2));
  EXPECT(cycles[0].transient == 0 && cycles[0].period == 2);
  EXPECT(cycles[1].transient == 1 && cycles[1].period == 1);
  OK(lanelife_step_batch(engine, batch, 1, NULL));
  OK(lanelife_batch_board(batch, 0, &first));
  expect_cells(first, "..... ..#.. ..#.. ..#.. .....");
  lanelife_board_destroy(first);
  lanelife_batch_destroy(batch);
}

static void run_in_turn(void* jobs, int count, LanelifeTask task, void* job) {
  ++*(int*)jobs;
  for (int index = 0; index < count; ++index) task(job, index);
}

static int note_progress(void* last, uint64_t done) {
  *(uint64_t*)last = done;
  return 1;
}

static void hooks_are_called(void) {
  int jobs = 0;
  uint64_t done = 0;
  const LanelifeEngineOptions options = {.struct_size = sizeof options,
                                         .rule = "HighLife",
                                         .kernel = "portable",
                                         .threads = 2,
                                         .parallel_for = run_in_turn,
                                         .pool = &jobs};
  const LanelifeCallOptions call = {sizeof call, note_progress, &done};
  LanelifeEngine* engine;
  LanelifeBatch* batch;
  const char *rule, *kernel;
  OK(lanelife_engine_create(&options, &engine));
  OK(lanelife_engine_rule(engine, &rule));
  OK(lanelife_engine_kernel(engine, &kernel));
  EXPECT(strcmp(rule, "B36/S23") == 0 && strcmp(kernel, "portable") == 0);
  OK(lanelife_batch_create(16, 16, 1000, &batch));
  OK(lanelife_batch_fill_soups(batch, 0.5, 1, 0));
  OK(lanelife_step_batch(engine, batch, 100, &call));
  EXPECT(jobs > 0 && done == 1000);
  lanelife_batch_destroy(batch);
  lanelife_engine_destroy(engine);
}

static void boards_turn(void) {
  LanelifeBoard *board, *moved[4];
  const char* const expected[] = {".## ...", "#. #. ..", ".# .# ..", "... #.#"};
  OK(lanelife_board_from_text("##. ...", &board));
  OK(lanelife_board_flipped(board, LANELIFE_FLIP_LEFT_RIGHT, &moved[0]));
  OK(lanelife_board_transposed(board, &moved[1]));
  OK(lanelife_board_turned(board, 1, &moved[2]));
  OK(lanelife_board_rolled(board, 1, -1, &moved[3]));
  for (int i = 0; i < 4; ++i) {
    expect_cells(moved[i], expected[i]);
    lanelife_board_destroy(moved[i]);
  }
  EXPECT(lanelife_board_flipped(board, 2, moved) == LANELIFE_ERROR_INVALID_ARGUMENT);
  lanelife_board_destroy(board);
}

/* Adds up x + 100 * y, and stops once that is negative. */
static int add_position(void* sum, int64_t x, int64_t y) {
  *(int64_t*)sum += x + 100 * y;
  return *(int64_t*)sum >= 0;
}

static void universes_are_viewed(const LanelifeUniverse* world) {
  LanelifeBoard* window;
  uint8_t bytes[4];
  int64_t left, top, sum = 0;
  uint64_t width, height;
  OK(lanelife_universe_bounding_box(world, &left, &top, &width, &height));
  EXPECT(left == -4 && top == 8 && width == 3 && height == 3);
  OK(lanelife_board_create(4, 3, &window));
  OK(lanelife_universe_cells(world, -5, 8, window));
  expect_cells(window, "..#. ...# .###");
  OK(lanelife_universe_bytes(world, -3, 8, 2, 2, bytes, sizeof bytes, 2));
  EXPECT(memcmp(bytes, "\1\0\0\1", 4) == 0);
  OK(lanelife_universe_density(world, -4, 8, 2, 2, 2, bytes, sizeof bytes, 2));
  EXPECT(bytes[0] == 64 && bytes[1] == 64 && bytes[2] == 128 && bytes[3] == 64);
  OK(lanelife_universe_live_cells(world, add_position, &sum));
  EXPECT(sum == 4700 - 14);
  sum = -1000;
  EXPECT(lanelife_universe_live_cells_in(world, -9, 9, 20, 20, add_position, &sum) ==
         LANELIFE_STOPPED);
  EXPECT(sum == -102);
  EXPECT(lanelife_universe_bytes(world, 0, 0, 3, 2, bytes, 4, 3) ==
         LANELIFE_ERROR_INVALID_ARGUMENT);
  lanelife_board_destroy(window);
}

static void universes_step_and_are_edited(void) {
  const LanelifeUniverseOptions options = {
      .struct_size = sizeof options, .generation = 10, .kernel = "portable"};
  LanelifeBoard* glider;
  LanelifeUniverse *world, *undo;
  LanelifeCycle cycle;
  uint64_t generation, population;
  const char *rule, *kernel;
  int alive;
  OK(lanelife_board_from_text(".#. ..# ###", &glider));
  OK(lanelife_universe_create(glider, -5, 7, &options, &world));
  OK(lanelife_universe_step(world, 4, NULL));
  OK(lanelife_universe_copy(world, &undo));

  OK(lanelife_universe_paste(world, glider, -4, 8, LANELIFE_PASTE_XOR));
  OK(lanelife_universe_fill(world, 0, 0, 3, 3));
  OK(lanelife_universe_clear(world, 0, 1, 9, 9));
  OK(lanelife_universe_set(world, 9, -9, 1));
  OK(lanelife_universe_get(world, 2, 0, &alive));
  OK(lanelife_universe_set_rule(world, "Life:P20,20"));
  OK(lanelife_universe_set_rule(world, "HighLife"));
  OK(lanelife_universe_rule(world, &rule));
  OK(lanelife_universe_kernel(world, &kernel));
  EXPECT(alive && strcmp(rule, "B36/S23:P20,20") == 0 && strcmp(kernel, "portable") == 0);
  OK(lanelife_universe_settle(world, 100, NULL, &cycle));
  OK(lanelife_universe_generation(world, &generation));
  OK(lanelife_universe_population(world, &population));
  EXPECT(cycle.transient == 1 && cycle.period == 2 && generation == 15 && population == 3);
  EXPECT(lanelife_universe_fill(world, INT64_MIN, 0, 1, 1) == LANELIFE_ERROR_INVALID_ARGUMENT);
  lanelife_set_error_message(lanelife_error_message() + 4);
  EXPECT(strncmp(lanelife_error_message(), "corner", 6) == 0);

  universes_are_viewed(undo);
  lanelife_universe_destroy(undo);
  lanelife_universe_destroy(world);
  lanelife_board_destroy(glider);
}

static void patterns_are_identified(void) {
  LanelifeBoard* glider;
  LanelifeUniverse* world;
  LanelifeIdentification* found;
  OK(lanelife_board_from_text("### #.. .#.", &glider));
  OK(lanelife_universe_create(glider, 0, 0, NULL, &world));
  OK(lanelife_universe_identify(world, LANELIFE_IDENTIFY_MAX_STEPS, LANELIFE_IDENTIFY_MAX_GROWTH,
                                NULL, &found));
  EXPECT(found->outcome == LANELIFE_OUTCOME_SETTLED && found->generation == 0 &&
         found->population == 5);
  EXPECT(found->whole->dx == -1 && found->whole->period == 4 && found->object_count == 1);
  EXPECT(strcmp(found->objects[0]->apgcode, "xq4_153") == 0 && found->objects[0]->count == 1);
  EXPECT(strcmp(found->whole->name, "glider") == 0 &&
         strcmp(found->whole->speed, "c/4 diagonal") == 0);
  lanelife_identification_destroy(found);

  OK(lanelife_universe_fill(world, -900, -900, 2, 2));
  OK(lanelife_universe_identify(world, 50, 50, NULL, &found));
  EXPECT(found->outcome == LANELIFE_OUTCOME_STEP_LIMIT && found->generation == 50);
  EXPECT(found->whole == NULL && found->object_count == 0 && found->growth_period == 0);
  lanelife_identification_destroy(found);

  OK(lanelife_universe_set_rule(world, "Life:T2000,2000"));
  EXPECT(lanelife_universe_identify(world, 1, 1, NULL, &found) == LANELIFE_ERROR_INVALID_ARGUMENT);
  EXPECT(found == NULL);
  lanelife_universe_destroy(world);
  lanelife_board_destroy(glider);
}

int main(void) {
  LanelifeEngine* engine;
  const LanelifeKernelInfo* last;
  size_t kernels;
  OK(lanelife_kernel_count(&kernels));
  OK(lanelife_kernel_info(kernels - 1, &last));
  EXPECT(last->supported && last->reference && strchr(lanelife_version(), '.') != NULL);

  OK(lanelife_engine_create(NULL, &engine));
  glider_flies_in_the_callers_memory(engine);
  cells_go_in_and_out();
  batches_step_and_settle(engine);
  hooks_are_called();
  boards_turn();
  universes_step_and_are_edited();
  patterns_are_identified();
  lanelife_engine_destroy(engine);
  return 0;
}
