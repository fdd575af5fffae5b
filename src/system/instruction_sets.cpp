#include "system/instruction_sets.hpp"

#include <array>

// The compiler's test takes only a literal, and only on x86.
#if defined(__x86_64__) || defined(__i386__)
#define LANELIFE_X86_SET(name, bits) \
  { name, bits, (__builtin_cpu_init(), __builtin_cpu_supports(name)) != 0 }
#else
#define LANELIFE_X86_SET(name, bits) \
  { name, bits, false }
#endif

namespace lanelife::system {

std::span<const InstructionSet> instruction_sets() {
#ifdef __aarch64__
  constexpr bool has_neon = true;
#else
  constexpr bool has_neon = false;
#endif
  static const auto all = std::to_array<InstructionSet>({
      LANELIFE_X86_SET("popcnt", 64),
      LANELIFE_X86_SET("bmi", 64),
      LANELIFE_X86_SET("bmi2", 64),
      LANELIFE_X86_SET("sse2", 128),
      LANELIFE_X86_SET("sse3", 128),
      LANELIFE_X86_SET("ssse3", 128),
      LANELIFE_X86_SET("sse4.1", 128),
      LANELIFE_X86_SET("sse4.2", 128),
      LANELIFE_X86_SET("pclmul", 128),
      LANELIFE_X86_SET("gfni", 128),
      LANELIFE_X86_SET("fma", 128),
      LANELIFE_X86_SET("avx", 256),
      LANELIFE_X86_SET("avx2", 256),
      LANELIFE_X86_SET("avx512f", 512),
      LANELIFE_X86_SET("avx512bw", 512),
      LANELIFE_X86_SET("avx512cd", 512),
      LANELIFE_X86_SET("avx512dq", 512),
      LANELIFE_X86_SET("avx512vl", 512),
      LANELIFE_X86_SET("avx512vbmi", 512),
      LANELIFE_X86_SET("avx512vbmi2", 512),
      LANELIFE_X86_SET("avx512bitalg", 512),
      LANELIFE_X86_SET("avx512vpopcntdq", 512),
      {"neon", 128, has_neon},
  });
  return all;
}

}  // namespace lanelife::system
