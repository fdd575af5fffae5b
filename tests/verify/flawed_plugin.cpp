// The example plugin, spoilt in the way that the environment variable FLAW names. Each flaw runs
// after the correct step, and rewrites only what a kernel with that bug would get wrong.
#include <lanelife/plugin.h>

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

extern "C" void correct_step(const uint64_t* in, uint64_t* out, size_t width, size_t height,
                             size_t stride);

namespace {

struct Call {
  const uint64_t* in;
  uint64_t* out;
  long width, height, stride;

  [[nodiscard]] long words() const { return (width + 63) / 64; }
  [[nodiscard]] long end() const { return (height - 1) * stride + words(); }

  [[nodiscard]] bool get(long x, long y) const {
    x = (x + width) % width;
    return (in[(y + height) % height * stride + x / 64] >> x % 64 & 1) != 0;
  }
  void set(long x, long y, bool alive) const {
    uint64_t& word = out[y * stride + x / 64];
    word = (word & ~(uint64_t{1} << x % 64)) | uint64_t{alive} << x % 64;
  }
  /// Nine bits in reading order, so the cell itself is 16.
  [[nodiscard]] unsigned neighbourhood(long x, long y) const {
    unsigned bits = 0;
    for (long i = 0; i < 9; ++i) bits = bits * 2 + unsigned{get(x + i % 3 - 1, y + i / 3 - 1)};
    return bits;
  }

  /// Steps a cell again, blind to the neighbours in `lost`.
  void lose(long x, long y, unsigned lost) const {
    const int count = __builtin_popcount(neighbourhood(x, y) & ~lost & ~16U);
    set(x, y, count == 3 || (count == 2 && get(x, y)));
  }
  void lose_in_column(long x, unsigned lost) const {
    for (long y = 0; y < height && x < width; ++y) lose(x, y, lost);
  }
  void lose_in_row(long y, unsigned lost) const {
    for (long x = 0; x < width && y < height; ++x) lose(x, y, lost);
  }
  void flip() const { out[0] ^= 1; }
};

constexpr unsigned left = 0444, right = 0111, above = 0700, below = 0007;

void read(const uint64_t* word) { static_cast<void>(*static_cast<const volatile uint64_t*>(word)); }
volatile uint64_t& writable(const uint64_t* word) { return *const_cast<uint64_t*>(word); }

/// A count of three bits overflows to none at eight, and a shortcut for empty space then leaves the
/// cell as it was.
void count_eight_as_none(const Call& call) {
  for (long y = 0; y < call.height; ++y) {
    for (long x = 0; x < call.width; ++x) {
      if (call.neighbourhood(x, y) == 0777) call.set(x, y, true);
    }
  }
}

void miss_one_neighbourhood_at_one_bit(const Call& call) {
  for (long y = 0; y < call.height && call.width > 437; ++y) {
    if (call.neighbourhood(437, y) == 0421) call.set(437, y, false);
  }
}

void hang(const Call& call) {
  while (call.width > 4) pause();
}

/// Keeps its own copy of the cells, and trusts it whenever it is given back its last output.
void trust_own_copy(const Call& call) {
  static const uint64_t* last_out = nullptr;
  static long last_end = 0;
  static uint64_t last_word = 0;
  if (call.in == last_out && call.end() == last_end && call.in[0] != last_word) call.flip();
  last_out = call.out;
  last_end = call.end();
  last_word = call.out[0];
}

/// Works out its seams again only when the area changes.
void keep_shape_of_same_area(const Call& call) {
  static Call last{};
  const bool is_stale =
      call.width * call.height == last.width * last.height && call.width != last.width;
  if (is_stale && call.width * call.height > 9999) call.flip();
  last = call;
}

// clang-format off
const std::map<std::string, void (*)(const Call&)> flaws{
    {"no_wrap_left", [](const Call& c) { c.lose_in_column(0, left); }},
    {"no_wrap_right", [](const Call& c) { c.lose_in_column(c.width - 1, right); }},
    {"no_wrap_top", [](const Call& c) { c.lose_in_row(0, above); }},
    {"no_wrap_bottom", [](const Call& c) { c.lose_in_row(c.height - 1, below); }},
    {"no_wrap_corner", [](const Call& c) { if (c.width > 65) c.lose(0, 0, 0400); }},
    {"carry_between_words", [](const Call& c) { c.lose_in_column(64, left); }},
    {"carry_between_lanes", [](const Call& c) { c.lose_in_column(256, left); }},
    {"seam_between_bands", [](const Call& c) { c.lose_in_row(128, above); }},
    {"eight_as_none", count_eight_as_none},
    {"one_neighbourhood_at_one_bit", miss_one_neighbourhood_at_one_bit},
    {"one_width", [](const Call& c) { if (c.width == 709) c.lose_in_column(708, right); }},
    {"one_height", [](const Call& c) { if (c.height == 211) c.lose_in_row(210, below); }},
    {"sixteen_bit_rows", [](const Call& c) { c.lose_in_row(65'536, 0777); }},
    {"assumes_no_padding", [](const Call& c) { if (c.height > 1 && c.stride > c.words()) c.flip(); }},
    {"assumes_alignment", [](const Call& c) { if (reinterpret_cast<uintptr_t>(c.in) % 32 != 0) c.flip(); }},
    {"dirty_tail", [](const Call& c) { if (c.width % 64 == 63) c.out[c.end() - 1] |= 1ULL << 63; }},
    {"write_between_rows", [](const Call& c) { if (c.height > 1 && c.stride > c.words()) c.out[c.words()] = 0; }},
    {"write_before", [](const Call& c) { if (c.width > 64) c.out[-1] = 0; }},
    {"write_after", [](const Call& c) { if (c.width > 64) c.out[c.end()] = 0; }},
    {"read_before", [](const Call& c) { read(c.in - 1); }},
    {"read_after", [](const Call& c) { if (c.words() == 3) read(c.in + c.end()); }},
    {"write_to_input", [](const Call& c) { writable(c.in) = ~c.in[0]; }},
    {"write_to_input_undone", [](const Call& c) { writable(c.in) = c.in[0]; }},
    {"crash", [](const Call& c) { if (c.width > 99 && c.height > 2) { std::puts("<\1\xff&é>"); std::abort(); } }},
    {"exit", [](const Call& c) { if (c.height > 3) _exit(0); }},
    {"hang", hang},
    {"hundredth_call", [](const Call& c) { static int calls = 0; if (++calls == 100) c.flip(); }},
    {"own_copy", trust_own_copy},
    {"stale_shape", keep_shape_of_same_area},
    {"sixteen_bit_calls", [](const Call&) { static uint16_t calls = 0; if (++calls == 0) std::abort(); }},
    {"twenty_four_bit_cells", [](const Call& c) { if (c.width * c.height >= 1 << 24) c.flip(); }},
    {"whole_vectors", [](const Call& c) { if (c.width >= 8192 && c.width % 512 == 0) c.flip(); }},
    {"far_rows", [](const Call& c) { if (c.stride - c.words() > 255) c.flip(); }},
    {"slow", [](const Call& c) { if (c.width == 256 && c.height == 64) usleep(5000); }},
    {"crash_on_load", [](const Call&) {}},
    {"huge_only", [](const Call&) {}},
};

/// The flaws of step_many: how many generations it makes, when asked for `n`.
const std::map<std::string, uint64_t (*)(const Call&, uint64_t n)> flawed_counts{
    {"beyond_300", [](const Call&, uint64_t n) { return n > 300 ? n - 1 : n; }},
    {"beyond_10000", [](const Call&, uint64_t n) { return n > 10'000 ? n - 4 : n; }},
    {"sixteen_bit_count", [](const Call&, uint64_t n) { return n % 65'536; }},
    {"twenty_bit_count", [](const Call&, uint64_t n) { return n % (1 << 20); }},
    {"large_boards_in_pairs", [](const Call& c, uint64_t n) { return c.width * c.height > 1 << 22 && n > 1 ? n & ~uint64_t{1} : n; }},
    {"deep_passes", [](const Call& c, uint64_t n) { return c.width * c.height >= 1 << 20 && n >= 128 ? n - 1 : n; }},
    {"long_calls_on_wide_boards", [](const Call& c, uint64_t n) { return c.width > 256 && n > 1000 ? 1000 : n; }},
};
// clang-format on

const std::string chosen = std::getenv("FLAW");

Call call_of(const uint64_t* in, uint64_t* out, size_t width, size_t height, size_t stride) {
  return {in, out, static_cast<long>(width), static_cast<long>(height), static_cast<long>(stride)};
}

void step_many(uint64_t* cells, uint64_t* spare, size_t width, size_t height, size_t stride,
               uint64_t generations) {
  const Call call = call_of(cells, spare, width, height, stride);
  for (uint64_t rest = flawed_counts.at(chosen)(call, generations); rest > 0; --rest) {
    correct_step(cells, spare, width, height, stride);
    for (size_t y = 0; y < height; ++y)
      std::copy_n(spare + y * stride, call.words(), cells + y * stride);
  }
}

}  // namespace

void lanelife_plugin_step(const uint64_t* in, uint64_t* out, size_t width, size_t height,
                          size_t stride) {
  correct_step(in, out, width, height, stride);
  if (!flawed_counts.contains(chosen)) flaws.at(chosen)(call_of(in, out, width, height, stride));
}

const LanelifePluginDescriptor* lanelife_plugin_describe() {
  if (chosen == "crash_on_load") std::abort();
  static LanelifePluginDescriptor descriptor{};
  descriptor.version = LANELIFE_PLUGIN_VERSION;
  descriptor.name = "flawed/<1>";
  if (chosen == "huge_only") descriptor.min_width = descriptor.min_height = 1'000'000;
  if (flawed_counts.contains(chosen)) descriptor.step_many = step_many;
  return &descriptor;
}
