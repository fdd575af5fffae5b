/* A version 1 plugin that sets every field of its descriptor, and aborts if one is ignored.
 * With WRONG defined, it also flips a cell. */
#include <stdlib.h>
#include <string.h>

#include <lanelife/plugin.h>

void lanelife_plugin_step(const uint64_t* in, uint64_t* out, size_t width, size_t height,
                          size_t stride) {
  const size_t words = width / 64;
  if (width < 128 || width > 4096 || width % 64 != 0) abort();
  if (height < 4 || height > 4096 || height % 2 != 0) abort();
  if ((uintptr_t)in % 32 != 0 || (uintptr_t)out % 32 != 0 || stride % 4 != 0) abort();

  for (size_t y = 0; y < height; ++y) {
    const uint64_t* rows[3] = {in + (y > 0 ? y - 1 : height - 1) * stride, in + y * stride,
                               in + (y + 1 < height ? y + 1 : 0) * stride};
    for (size_t i = 0; i < words; ++i) {
      const size_t left = i > 0 ? i - 1 : words - 1, right = i + 1 < words ? i + 1 : 0;
      uint64_t over0 = 0, over1 = 0, over2 = 0, over3 = 0; /* Compared with the neighbours. */
#define ADD(cells) \
  (over3 |= over2 & (cells), over2 |= over1 & (cells), over1 |= over0 & (cells), over0 |= (cells))
      for (int r = 0; r < 3; ++r) {
        ADD(rows[r][i] << 1 | rows[r][left] >> 63);
        ADD(rows[r][i] >> 1 | rows[r][right] << 63);
        if (r != 1) ADD(rows[r][i]);
      }
      out[y * stride + i] = ~over3 & (over2 | (over1 & rows[1][i]));
    }
  }
#ifdef WRONG
  out[0] ^= 2;
#endif
}

static void step_many(uint64_t* cells, uint64_t* spare, size_t width, size_t height, size_t stride,
                      uint64_t generations) {
  for (; generations > 0; --generations) {
    lanelife_plugin_step(cells, spare, width, height, stride);
    for (size_t y = 0; y < height; ++y) memcpy(cells + y * stride, spare + y * stride, width / 8);
  }
}

const LanelifePluginDescriptor* lanelife_plugin_describe(void) {
  static const LanelifePluginDescriptor descriptor = {
      LANELIFE_PLUGIN_VERSION, "released", 128, 4096, 64, 4, 4096, 2, 32, step_many};
  return &descriptor;
}
