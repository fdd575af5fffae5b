find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

# All but the command line, for the tests to link too.
add_library(lanelife_bench STATIC
  measure/machine.cpp
  measure/measurement.cpp
  report/chart.cpp
  report/report.cpp
  workloads/calls.cpp
  workloads/drivers.cpp
  workloads/paired.cpp
  workloads/suite.cpp)
lanelife_configure_target(lanelife_bench)
lanelife_unity_build(lanelife_bench)
target_link_libraries(lanelife_bench
  PUBLIC lanelife::verify lanelife_cli
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)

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

add_executable(lanelife-bench main.cpp)
lanelife_configure_target(lanelife-bench)
target_link_libraries(lanelife-bench PRIVATE lanelife_bench benchmark::benchmark)
# From 1.8, Google Benchmark wants a unit on a time. Before that it refuses one.
target_compile_definitions(lanelife-bench PRIVATE
  LANELIFE_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
add_dependencies(lanelife-bench lanelife_program)  # It times whole commands.
lanelife_install_program(lanelife-bench)
