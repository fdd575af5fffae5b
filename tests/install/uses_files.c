#include <lanelife/files.h>

#include <stdio.h>

int main(void) {
  LanelifeUniverse* loaf;
  uint64_t population = 0;
  if (lanelife_universe_load("xs7_2596", NULL, NULL, &loaf) != LANELIFE_OK) return 1;
  lanelife_universe_population(loaf, &population);
  lanelife_universe_destroy(loaf);
  printf("%d\n", (int)population);
  return 0;
}
