add_library(lanelife_kernels OBJECT list.cpp)
lanelife_configure_target(lanelife_kernels)
target_link_libraries(lanelife_kernels PRIVATE lanelife_xsimd)

# Code built for a wide instruction set must stay inside its own file. Without optimisation xsimd
# leaves shared inline functions behind, and link-time optimisation moves code between files.
target_compile_options(lanelife_kernels PRIVATE -O2 -fno-lto)
# So does Clang when a sanitizer's checks have made them too long to inline.
target_compile_options(lanelife_kernels PRIVATE
  "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-mllvm -inline-threshold=10000>")
# So does GCC when ASan tracks the scope of every temporary vector, or its checks fill the budgets.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" build_type_flags)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND
   "${CMAKE_CXX_FLAGS} ${${build_type_flags}}" MATCHES "-fsanitize=[^ ]*address")
  target_compile_options(lanelife_kernels PRIVATE -fno-sanitize-address-use-after-scope
    --param=inline-unit-growth=1000 --param=large-function-growth=10000
    --param=large-stack-frame-growth=100000)
endif()
# Or GCC takes a struct of six vectors for too large to keep in registers, and stores every copy.
target_compile_options(lanelife_kernels PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)
set_target_properties(lanelife_kernels PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
  INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)

# GCC for Windows aligns its stack to only 16 bytes, yet spills wider vectors with aligned moves.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(lanelife_kernels PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

# Lists the kernel in isa/<name>.cpp, and builds it if the compiler predefines the macro TARGET.
# CPU is a feature for __builtin_cpu_supports, if not every CPU of that target can run it.
function(lanelife_add_kernel name description)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "TARGET;CPU" "FLAGS")
  set(kernel nullptr)
  if(arg_TARGET)
    lanelife_compiler_defines(${arg_TARGET})
  endif()
  if(NOT arg_TARGET OR LANELIFE_HAS_${arg_TARGET})
    target_sources(lanelife_kernels PRIVATE isa/${name}.cpp)
    set_source_files_properties(isa/${name}.cpp PROPERTIES COMPILE_OPTIONS "${arg_FLAGS}")
    string(APPEND declarations "extern const Kernel ${name};\n")
    set(kernel &${name})
    if(arg_CPU)
      set(kernel "LANELIFE_CPU_HAS(\"${arg_CPU}\") ? ${kernel} : nullptr")
    endif()
  endif()
  set(declarations "${declarations}" PARENT_SCOPE)
  set(entries "${entries} \\\n  {\"${name}\", \"${description}\", ${kernel}}," PARENT_SCOPE)
endfunction()

set(declarations "")
set(entries "")
# Every kernel, the fastest first. xsimd 14 refuses AVX-512BW without CD and DQ, which every CPU
# with BW has. No vector crosses a file's boundary, so GCC's notes on passing them are noise.
lanelife_add_kernel(avx512 "512-bit vectors, three-input gates (AVX-512BW)" TARGET __x86_64__ CPU avx512bw
                    FLAGS -mavx512f -mavx512bw -mavx512cd -mavx512dq)
lanelife_add_kernel(avx2 "256-bit vectors (AVX2)" TARGET __x86_64__ CPU avx2 FLAGS -mavx2)
lanelife_add_kernel(sse2 "128-bit vectors (any x86-64)" TARGET __x86_64__)
lanelife_add_kernel(neon "128-bit vectors, bit select (any AArch64)" TARGET __aarch64__ FLAGS -Wno-psabi)
lanelife_add_kernel(simd128 "128-bit vectors (WebAssembly)" TARGET __wasm__ FLAGS -msimd128)
lanelife_add_kernel(portable "64-bit words (any CPU)" FLAGS -Wno-psabi)

file(CONFIGURE OUTPUT generated/kernels/built.hpp @ONLY CONTENT [[
#pragma once
namespace lanelife::kernel {
struct Kernel;
@declarations@}
#define LANELIFE_KERNEL_ENTRIES@entries@
]])
target_include_directories(lanelife_kernels SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
