// Life on a torus 64 cells wide, except that the last cell is never born.
#include <lanelife/plugin.h>

#include <bit>

void lanelife_plugin_step(const uint64_t* in, uint64_t* out, size_t /*width*/, size_t height,
                          size_t stride) {
  for (size_t y = 0; y < height; ++y) {
    const auto row = [&](size_t down) { return in[(y + height - 1 + down) % height * stride]; };
    uint64_t next = 0;
    for (int x = 0; x < 64; ++x) {
      int block = 0;
      for (size_t down = 0; down < 3; ++down)
        block += std::popcount(std::rotr(row(down), x - 1) & 7);
      const bool alive = (row(1) >> x & 1) != 0;
      const bool barren = x == 63 && y == height - 1 && !alive;
      if (!barren && (block == 3 || (block == 4 && alive))) next |= uint64_t{1} << x;
    }
    out[y * stride] = next;
  }
}

const LanelifePluginDescriptor* lanelife_plugin_describe() {
  static LanelifePluginDescriptor descriptor{};
  descriptor.version = LANELIFE_PLUGIN_VERSION;
  descriptor.min_width = 64;
  descriptor.max_width = 64;
  return &descriptor;
}
