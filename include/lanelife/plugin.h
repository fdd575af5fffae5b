/* What a shared library exports so that lanelife can check and time its kernel. C99 or C++.
 *
 * A plugin runs B3/S23 on a torus. Cell (x, y) is bit x % 64 of word y * stride + x / 64, lowest
 * bit first. A row has (width + 63) / 64 words. What lies between rows, or outside them, is not
 * the plugin's to read or write. Calls come from one thread at a time.
 */
#ifndef LANELIFE_PLUGIN_H
#define LANELIFE_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#define LANELIFE_PLUGIN_VERSION 1
#define LANELIFE_PLUGIN_EXPORT __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Required. Writes every word of the next generation's rows to `out`. The buffers are 8-byte
 * aligned and do not overlap, and `stride` is in words. Bits past the width are zero in the input
 * and must be zero in the output. */
LANELIFE_PLUGIN_EXPORT void lanelife_plugin_step(const uint64_t* in, uint64_t* out, size_t width,
                                                 size_t height, size_t stride);

/* Any field but `version` may be zero, which asks for nothing. Later versions only add fields. */
typedef struct LanelifePluginDescriptor {
  uint32_t version; /* LANELIFE_PLUGIN_VERSION */
  const char* name; /* For reports, in place of the file's name. */

  /* The sizes that the plugin supports. It is called with no others. */
  size_t min_width, max_width, width_multiple;
  size_t min_height, max_height, height_multiple;

  /* Every row starts on a multiple of this many bytes: a power of two, up to 256. */
  size_t alignment;

  /* Advances `cells` in place by one or more generations. `spare` has the same layout, holds
   * anything, and may be left holding anything. */
  void (*step_many)(uint64_t* cells, uint64_t* spare, size_t width, size_t height, size_t stride,
                    uint64_t generations);
} LanelifePluginDescriptor;

/* Optional. Returns a descriptor that lasts as long as the library is loaded. */
LANELIFE_PLUGIN_EXPORT const LanelifePluginDescriptor* lanelife_plugin_describe(void);

/* What the kernel asks of a CPU. Either field may be zero. */
typedef struct LanelifePluginHardware {
  /* Those that it uses, such as "avx2 bmi2". On a CPU that lacks one, it is skipped. */
  const char* instruction_sets;
  /* Its logic operations for one word of cells, which is a vector of the widest of those sets, or
   * else 64 bits. From this, lanelife-bench works out its gate limit. */
  double gates_per_word;
} LanelifePluginHardware;

/* Optional. It is data, so that it can be read on a CPU that cannot run the plugin's code. */
LANELIFE_PLUGIN_EXPORT extern const LanelifePluginHardware lanelife_plugin_hardware;

#ifdef __cplusplus
}
#endif

#endif
