/* Prints the population of the R-pentomino after 60 generations on a small torus. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <lanelife/lanelife.h>

static void check(LanelifeStatus status) {
  if (status == LANELIFE_OK) return;
  fprintf(stderr, "%s\n", lanelife_error_message());
  exit(1);
}

/* Inside the library this is an exception, so it needs a working C++ runtime. */
static int reports_an_error(void) {
  const LanelifeEngineOptions options = {.struct_size = sizeof options, .kernel = "none"};
  LanelifeEngine* engine = NULL;
  return lanelife_engine_create(&options, &engine) == LANELIFE_ERROR_INVALID_ARGUMENT;
}

int main(void) {
  uint64_t rows[20] = {6, 3, 2};
  uint64_t population = 0;
  LanelifeBoard* board = NULL;
  LanelifeEngine* engine = NULL;

  check(lanelife_board_view(rows, 20, 20, 1, &board));
  check(lanelife_engine_create(NULL, &engine));
  check(lanelife_step(engine, board, 60, NULL));
  check(lanelife_board_population(board, &population));
  printf("%" PRIu64 "\n", population);

  lanelife_engine_destroy(engine);
  lanelife_board_destroy(board);
  return reports_an_error() ? 0 : 1;
}
