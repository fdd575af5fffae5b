/* Calls every function of <lanelife/files.h>, in the current folder. */
#include <lanelife/files.h>

#include <string.h>

#include "expect.h"

static void count_warning(void* count, const char* message) { *(int*)count += *message != '\0'; }

static void expect_state(LanelifeUniverse* world, const char* rule, uint64_t generation,
                         uint64_t population) {
  const char* spelling;
  uint64_t age, alive;
  OK(lanelife_universe_rule(world, &spelling));
  OK(lanelife_universe_generation(world, &age));
  OK(lanelife_universe_population(world, &alive));
  expect(strcmp(spelling, rule) == 0 && age == generation && alive == population, rule, __LINE__);
  lanelife_universe_destroy(world);
}

/* It comes back as the same text, notes and all. */
static void expect_round_trip(const char* rle, const char* path) {
  LanelifeFileOptions file = {.struct_size = sizeof file};
  LanelifeUniverse* world;
  char* text;
  OK(lanelife_notes_create(NULL, NULL, NULL, &file.notes));
  OK(lanelife_universe_from_text(rle, NULL, &file, &world));
  OK(lanelife_universe_save(world, path, &file));
  lanelife_universe_destroy(world);
  OK(lanelife_universe_load(path, NULL, &file, &world));
  OK(lanelife_universe_to_text(world, &file, &text));
  expect(strcmp(text, rle) == 0, text, __LINE__);
  EXPECT(remove(path) == 0);
  lanelife_text_destroy(text);
  lanelife_universe_destroy(world);
  lanelife_notes_destroy(file.notes);
}

static void options_reach_the_readers_and_writers(void) {
  int warnings = 0;
  const LanelifeUniverseOptions options = {.struct_size = sizeof options, .rule = "HighLife:P9,9"};
  LanelifeFileOptions file = {.struct_size = sizeof file,
                              .on_warning = count_warning,
                              .context = &warnings,
                              .live_symbols = "@"};
  LanelifeUniverse* world;
  const char *name, *author, *comments;
  char* text;
  OK(lanelife_notes_create("Old", "Someone", NULL, &file.notes));
  OK(lanelife_universe_from_text("!Name: New\n@@.\n.@@\n", &options, &file, &world));
  OK(lanelife_notes_get(file.notes, &name, &author, &comments));
  EXPECT(strcmp(name, "New") == 0 && *author == '\0' && *comments == '\0' && warnings == 0);
  file.output_format = "cells";
  OK(lanelife_universe_to_text(world, &file, &text));
  EXPECT(strstr(text, "OO") != NULL && warnings == 1);
  lanelife_text_destroy(text);
  file.output_format = "png";
  EXPECT(lanelife_universe_to_text(world, &file, &text) == LANELIFE_ERROR_INVALID_ARGUMENT);
  EXPECT(text == NULL && strstr(lanelife_error_message(), "not text") != NULL);
  expect_state(world, "B36/S23:P9,9", 0, 4);
  lanelife_notes_destroy(file.notes);
}

static void a_thin_soup_loads_in_the_memory_of_a_board(void) {
  const LanelifeUniverseOptions tight = {.struct_size = sizeof tight, .max_memory = 2 << 20};
  LanelifeBoard* soup;
  LanelifeUniverse* world;
  char* text;
  OK(lanelife_board_create(2048, 2048, &soup));
  OK(lanelife_board_fill_soup(soup, 0.003, 0, 0));
  OK(lanelife_universe_create(soup, 0, 0, NULL, &world));
  OK(lanelife_universe_to_text(world, NULL, &text));
  lanelife_universe_destroy(world);
  OK(lanelife_universe_from_text(text, &tight, NULL, &world));
  OK(lanelife_universe_step(world, 1, NULL));
  lanelife_universe_destroy(world);
  lanelife_text_destroy(text);
  lanelife_board_destroy(soup);
}

int main(void) {
  LanelifeUniverse* world;
  expect_round_trip(
      "#CXRLE Pos=5,-7 Gen=3\n#N Glider\n#O Someone\n#C One\n#C Two\n"
      "x = 3, y = 3, rule = B36/S23:T20,20\nbo$2bo$3o!\n",
      "crowded.rle.gz");
  expect_round_trip(
      "#CXRLE Pos=-9,0 Gen=0\nx = 1000000004, y = 1000001, rule = "
      "B3/S23\n3o1000000$1000000002b2o!\n",
      "scattered.rle");
  options_reach_the_readers_and_writers();
  a_thin_soup_loads_in_the_memory_of_a_board();

  OK(lanelife_universe_load("xq4_153", NULL, NULL, &world));
  expect_state(world, "B3/S23", 0, 5);
  EXPECT(lanelife_universe_load("missing.rle", NULL, NULL, &world) == LANELIFE_ERROR_IO);
  EXPECT(world == NULL && strstr(lanelife_error_message(), "missing.rle") != NULL);
  EXPECT(lanelife_universe_from_text("x = 1, y = 1\no?!", NULL, NULL, &world) ==
         LANELIFE_ERROR_PARSE);
  EXPECT(lanelife_universe_from_text(NULL, NULL, NULL, &world) == LANELIFE_ERROR_INVALID_ARGUMENT);
  EXPECT(lanelife_universe_save(NULL, "a.rle", NULL) == LANELIFE_ERROR_INVALID_ARGUMENT);
  EXPECT(strcmp(lanelife_error_message(), "'universe' is null") == 0);
  return 0;
}
