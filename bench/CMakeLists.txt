find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# All that does not need Google Benchmark, for the tests to link too.
add_library(lanelife_bench STATIC
  batches.cpp
  chart.cpp
  golly.cpp
  known_answer.cpp
  machine.cpp
  races.cpp
  result.cpp
  rules.cpp
  settling.cpp
  stepper.cpp
  suite.cpp
  table.cpp
  trial.cpp)
target_link_libraries(lanelife_bench PUBLIC lanelife::verify lanelife_cli lanelife_process
                                     PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

# The patterns are built in, since an installed program has no patterns/ to read.
set(patterns "")
foreach(name acorn gosper-gun lidka)
  set(path ${PROJECT_SOURCE_DIR}/patterns/${name}.rle)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} rle)
  string(MAKE_C_IDENTIFIER ${name} name)
  string(APPEND patterns "inline constexpr const char* ${name} = R\"(${rle})\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/patterns.hpp @ONLY
     CONTENT "#pragma once\nnamespace lanelife::bench::patterns {\n@patterns@}\n")
target_include_directories(lanelife_bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(lanelife-bench main.cpp runner.cpp)
target_link_libraries(lanelife-bench PRIVATE lanelife_bench benchmark::benchmark)
# From 1.8, Google Benchmark wants a unit on a time. Before that it refuses one.
target_compile_definitions(lanelife-bench PRIVATE
  LANELIFE_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
add_dependencies(lanelife-bench lanelife_program)  # It times whole commands.
lanelife_install_program(lanelife-bench)

lanelife_configure_target(lanelife_bench)
lanelife_configure_target(lanelife-bench)
# These are outside every timing and every pass over a board, so they may as well compile quickly.
set_source_files_properties(batches.cpp chart.cpp golly.cpp main.cpp races.cpp result.cpp suite.cpp
                            table.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)
