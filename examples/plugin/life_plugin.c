/* A whole plugin: Life on a torus of any size, 64 cells at a time.
 *
 *   cc -O2 -shared -fPIC -I PREFIX/include life_plugin.c -o life_plugin.so
 *   lanelife check --plugin life_plugin.so
 */
#include <lanelife/plugin.h>

/* For each of 64 cells, the bits of its count of neighbours. `many` stays set from four up. */
struct Count {
  uint64_t ones, twos, many;
};

static void add(struct Count* count, uint64_t neighbours) {
  const uint64_t carry = count->ones & neighbours;
  count->ones ^= neighbours;
  count->many |= count->twos & carry;
  count->twos ^= carry;
}

/* It needs no special instructions. A word takes 8 additions of 5 gates, and 3 gates more. */
const LanelifePluginHardware lanelife_plugin_hardware = {"", 43};

void lanelife_plugin_step(const uint64_t* in, uint64_t* out, size_t width, size_t height,
                          size_t stride) {
  const size_t last = (width - 1) / 64;
  const size_t last_bit = (width - 1) % 64;
  for (size_t y = 0; y < height; ++y) {
    const size_t rows[3] = {(y + height - 1) % height, y, (y + 1) % height};
    for (size_t i = 0; i <= last; ++i) {
      struct Count count = {0, 0, 0};
      for (size_t r = 0; r < 3; ++r) {
        const uint64_t* row = in + rows[r] * stride;
        add(&count, row[i] << 1 | (i > 0 ? row[i - 1] >> 63 : row[last] >> last_bit));
        add(&count, row[i] >> 1 | (i < last ? row[i + 1] << 63 : (row[0] & 1) << last_bit));
        if (r != 1) add(&count, row[i]);
      }
      out[y * stride + i] = count.twos & ~count.many & (count.ones | in[y * stride + i]);
    }
    out[y * stride + last] &= UINT64_MAX >> (63 - last_bit);
  }
}
