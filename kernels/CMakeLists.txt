add_library(lanelife_kernels OBJECT isa/portable.cpp list.cpp)
lanelife_configure_target(lanelife_kernels)
target_link_libraries(lanelife_kernels PRIVATE lanelife_xsimd)

# Code built for a wide instruction set must stay inside its own file. Without optimisation xsimd
# leaves shared inline functions behind, and link-time optimisation moves code between files.
target_compile_options(lanelife_kernels PRIVATE -O2 -fno-lto)
# So does Clang when a sanitizer's checks have made them too long to inline.
target_compile_options(lanelife_kernels PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -inline-threshold=10000>")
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

function(lanelife_add_kernel source)
  target_sources(lanelife_kernels PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  lanelife_add_kernel(isa/sse2.cpp)
  lanelife_add_kernel(isa/avx2.cpp -mavx2)
  # xsimd 14 refuses BW without CD and DQ, which every CPU with BW has.
  lanelife_add_kernel(isa/avx512.cpp -mavx512f -mavx512bw -mavx512cd -mavx512dq)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  # No vector crosses a file's boundary, so GCC's notes on how older versions passed them are noise.
  lanelife_add_kernel(isa/neon.cpp -Wno-psabi)
endif()
