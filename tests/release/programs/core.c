/* Calls every function of <lanelife/lanelife.h>, and sets every option. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <lanelife/lanelife.h>

#define OK(call) require_ok(call, #call)

static void require_ok(LanelifeStatus status, const char* call) {
  if (status == LANELIFE_OK) return;
  fprintf(stderr, "%s: %s\n", call, lanelife_error_message());
  exit(1);
}

static void print(const char* label, const LanelifeBoard* board) {
  size_t width, height, box[4];
  uint64_t population, hash;
  OK(lanelife_board_size(board, &width, &height));
  OK(lanelife_board_population(board, &population));
  OK(lanelife_board_bounding_box(board, &box[0], &box[1], &box[2], &box[3]));
  OK(lanelife_board_hash(board, &hash));
  printf("%s: %zux%zu, %" PRIu64 " alive in %zu %zu %zu %zu, hash %016" PRIx64 "\n", label, width,
         height, population, box[0], box[1], box[2], box[3], hash);
}

static void plain_loop(void* calls, int count, LanelifeTask task, void* job) {
  ++*(int*)calls;
  for (int index = 0; index < count; ++index) task(job, index);
}

static int stop(void* reports, uint64_t done) {
  (void)done;
  ++*(int*)reports;
  return 0;
}

static void boards(void) {
  LanelifeBoard *board, *glider, *part, *view;
  uint64_t* words;
  size_t stride;
  uint8_t bytes[12];
  int alive, equal;
  OK(lanelife_board_create(70, 9, &board));
  OK(lanelife_board_from_text(".#. ..# ###", &glider));
  for (int mode = LANELIFE_PASTE_COPY; mode <= LANELIFE_PASTE_AND_NOT; ++mode) {
    OK(lanelife_board_fill_soup(board, 0.4, 7, 3));
    OK(lanelife_board_paste(board, glider, 62, 2, mode));
    print("paste", board);
  }
  OK(lanelife_board_invert(board));
  OK(lanelife_board_set(board, 69, 8, 1));
  OK(lanelife_board_get(board, 69, 8, &alive));
  OK(lanelife_board_words(board, &words, &stride));
  OK(lanelife_board_view(words, 70, 9, stride, &view));
  OK(lanelife_board_crop(view, 61, 1, 3, 3, &part));
  print("crop", part);
  OK(lanelife_board_unpack_bytes(glider, bytes, sizeof bytes, 4));
  OK(lanelife_board_pack_bytes(part, bytes, sizeof bytes, 4));
  OK(lanelife_board_equal(part, glider, &equal));
  printf("alive %d, equal %d, stride %zu, word %016" PRIx64 "\n", alive, equal, stride, words[2]);
  lanelife_board_destroy(view);
  lanelife_board_destroy(part);
  lanelife_board_destroy(glider);
  lanelife_board_destroy(board);
}

static void options(void) {
  int calls = 0;
  for (int edges = LANELIFE_EDGES_TORUS; edges <= LANELIFE_EDGES_SPHERE; ++edges) {
    const int shifted = edges == LANELIFE_EDGES_TORUS || edges == LANELIFE_EDGES_KLEIN_BOTTLE;
    const LanelifeEngineOptions all = {.struct_size = sizeof all,
                                       .rule = "23/36",
                                       .kernel = "portable",
                                       .edges = edges,
                                       .sides = shifted ? LANELIFE_SIDES_LEFT_AND_RIGHT : 0,
                                       .shift = shifted,
                                       .threads = 2,
                                       .no_skip = 1,
                                       .max_memory = 1 << 28,
                                       .parallel_for = plain_loop,
                                       .pool = &calls};
    LanelifeEngine* engine;
    LanelifeBoard* board;
    const char *rule, *kernel;
    OK(lanelife_engine_create(&all, &engine));
    OK(lanelife_engine_rule(engine, &rule));
    OK(lanelife_engine_kernel(engine, &kernel));
    OK(lanelife_board_create(2048, 2048, &board));
    OK(lanelife_board_fill_soup(board, 0.5, 1, 0));
    OK(lanelife_step(engine, board, 30, NULL));
    printf("%s ", kernel);
    print(rule, board);
    lanelife_board_destroy(board);
    lanelife_engine_destroy(engine);
  }
  printf("used the pool: %d\n", calls > 0);
}

static void batches(void) {
  int reports = 0;
  const LanelifeCallOptions stopping = {sizeof stopping, stop, &reports};
  uint64_t words[4 * 8];
  LanelifeEngine* engine;
  LanelifeBatch *batch, *view;
  LanelifeBoard* board;
  LanelifeCycle cycles[4];
  OK(lanelife_engine_create(NULL, &engine));
  OK(lanelife_batch_create(12, 10, 4, &batch));
  OK(lanelife_batch_fill_soups(batch, 0.5, 2, 5));
  OK(lanelife_step_batch(engine, batch, 3, NULL));
  OK(lanelife_settle_batch(engine, batch, 1000, NULL, cycles, 4));
  for (int i = 0; i < 4; ++i)
    printf("cycle %" PRIu64 " %" PRIu64 "\n", cycles[i].transient, cycles[i].period);

  OK(lanelife_batch_view(words, 64, 8, 4, &view));
  OK(lanelife_batch_fill_soups(view, 0.3, 9, 0));
  OK(lanelife_batch_board(view, 3, &board));
  OK(lanelife_settle(engine, board, 10000, NULL, cycles));
  printf("cycle %" PRIu64 " %" PRIu64 " ", cycles->transient, cycles->period);
  print("settled", board);
  lanelife_step(engine, board, 1, &stopping);
  printf("reported: %d\n", reports > 0);
  lanelife_board_destroy(board);
  lanelife_batch_destroy(view);
  lanelife_batch_destroy(batch);
  lanelife_engine_destroy(engine);
}

static void errors(void) {
  const LanelifeEngineOptions bad_rule = {.struct_size = sizeof bad_rule, .rule = "B9/"};
  LanelifeEngine* engine;
  LanelifeBoard* board;
  printf("bad rule: %d\n", lanelife_engine_create(&bad_rule, &engine));
  printf("empty board: %d\n", lanelife_board_create(0, 0, &board));
  printf("huge board: %d\n", lanelife_board_create(1 << 30, 1 << 30, &board));
  printf("has a message: %d\n", *lanelife_error_message() != 0);
}

int main(void) {
  size_t count;
  const LanelifeKernelInfo* first;
  OK(lanelife_kernel_count(&count));
  OK(lanelife_kernel_info(0, &first));
  printf("kernels: %d %d %d %d\n", count >= 8, *first->name != 0, *first->description != 0,
         first->reference);
  printf("major version: %d\n", atoi(lanelife_version()));
  boards();
  options();
  batches();
  errors();
  return 0;
}
