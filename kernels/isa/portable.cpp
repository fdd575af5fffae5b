#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

struct Portable {
  using Vector = Word;
  static constexpr std::ptrdiff_t lanes = 1;
  static constexpr int registers = 16;

  static Vector load(const Word* from) { return *from; }
  static Vector load_once(const Word* from) { return *from; }
  static void store(Word* to, Vector value) { *to = value; }
  static Vector load_lanes(const Word* from, unsigned chosen, Vector others) {
    return chosen != 0 ? *from : others;
  }
  static void store_lanes(Word* to, unsigned chosen, Vector value) {
    if (chosen != 0) *to = value;
  }
  static Vector broadcast(Word word) { return word; }
  static bool any(Vector value) { return value != 0; }
  static Vector twice(Vector a) { return a << 1; }
  template <int bits>
  static Vector rotate_left(Vector a) {
    return a << bits | a >> (64 - bits);
  }
  static Vector and_not(Vector a, Vector b) { return a & ~b; }
  static Vector select(Vector mask, Vector if_set, Vector if_clear) {
    return if_clear ^ ((if_set ^ if_clear) & mask);
  }
};

}  // namespace

constinit const Kernel portable = make_kernel<Portable, TwoInputLife>();

}  // namespace lanelife::kernel
