# A project of its own, which the scripts here copy out of the source tree and build. It enables
# only C, so that nothing but lanelife's targets can bring in the C++ runtime.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

# Stricter than lanelife's own warnings, which must not trouble a parent project.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Werror)
set(CMAKE_C_STANDARD 99)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
enable_testing()

if(SUBDIRECTORY)
  # Where FetchContent builds it, so that the objects serve again.
  add_subdirectory(${SUBDIRECTORY} _deps/lanelife-build)
elseif(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(lanelife GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(lanelife)
else()
  find_package(lanelife 0.1 REQUIRED)
endif()

function(add_consumers language source)
  add_library(${language}_code OBJECT ${source})
  target_link_libraries(${language}_code PRIVATE lanelife::lanelife)
  foreach(kind lanelife static shared)
    add_executable(${language}_${kind} $<TARGET_OBJECTS:${language}_code>)
    target_link_libraries(${language}_${kind} PRIVATE lanelife::${kind})
  endforeach()
endfunction()

add_consumers(c uses_core.c)
if(TARGET lanelife::files)
  add_executable(uses_files uses_files.c)
  target_link_libraries(uses_files PRIVATE lanelife::files)
endif()
add_subdirectory(cpp)
