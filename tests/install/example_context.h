/* What the manual's C examples leave to the reader. */
#include <lanelife/lanelife.h>
#include <lanelife/plugin.h>

void my_step_many(uint64_t* cells, uint64_t* spare, size_t width, size_t height, size_t stride,
                  uint64_t generations);
