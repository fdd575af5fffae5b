// Included ahead of the AVX-512 kernel and the dispatcher, this makes a CPU with AVX2 pass for one
// with AVX-512. SIMDe supplies the intrinsics, so it tests the kernel's logic, not its machine
// code.
#pragma once

#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// What xsimd looks for. It comes after SIMDe, which would take it for the real thing.
#define __AVX512F__ 1

#define __builtin_cpu_supports(feature) \
  (__builtin_cpu_supports(feature) ||   \
   (__builtin_strcmp(feature, "avx512bw") == 0 && __builtin_cpu_supports("avx2")))
