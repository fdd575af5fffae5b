// Plugins that must not pass: IDLE changes no cell, CRASH aborts, SMALL takes only small boards,
// and FOREIGN runs on no CPU.
#include <lanelife/plugin.h>

#include <cstdlib>
#include <cstring>

void lanelife_plugin_step(const uint64_t* in, uint64_t* out, size_t /*width*/, size_t height,
                          size_t stride) {
  std::memcpy(out, in, height * stride * sizeof *in);
#ifdef CRASH
  std::abort();
#endif
}

#ifdef SMALL
const LanelifePluginDescriptor* lanelife_plugin_describe() {
  static LanelifePluginDescriptor descriptor{};
  descriptor.version = LANELIFE_PLUGIN_VERSION;
  descriptor.max_width = 64;
  return &descriptor;
}
#endif

#ifdef FOREIGN
const LanelifePluginHardware lanelife_plugin_hardware{"sse2 neon", 0};
#endif
