#include "kernels/make_kernel.hpp"

namespace lanelife::kernel {
namespace {

struct Portable {
  using Vector = Word;
  static constexpr std::ptrdiff_t lanes = 1;

  static Vector load(const Word* from) { return *from; }
  static void store(Word* to, Vector value) { *to = value; }
  static Vector and_not(Vector a, Vector b) { return a & ~b; }
};

}  // namespace

constinit const Kernel portable = make_kernel<Portable, TwoInputLife>();

}  // namespace lanelife::kernel
