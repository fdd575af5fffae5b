lanelife_require_package(benchmark 1.6)
lanelife_require_package(fmt 8.1)
lanelife_require_package(nlohmann_json 3.10)
lanelife_require_package(pugixml 1.12)

# All but the command line, for the tests to link too.
add_library(lanelife_bench STATIC
  measure/machine.cpp
  measure/measurement.cpp
  measure/workload.cpp
  report/chart.cpp
  report/comparison.cpp
  report/report.cpp
  workloads/calls.cpp
  workloads/drivers.cpp
  workloads/paired.cpp
  workloads/suite.cpp
  workloads/summary.cpp)
lanelife_configure_target(lanelife_bench)
lanelife_unity_build(lanelife_bench)
target_link_libraries(lanelife_bench
  PUBLIC lanelife::verify lanelife_cli
  PRIVATE lanelife_patterns nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)

add_executable(lanelife-bench main.cpp reporters.cpp)
lanelife_unity_build(lanelife-bench)
lanelife_configure_target(lanelife-bench)
target_link_libraries(lanelife-bench PRIVATE lanelife_bench benchmark::benchmark)
# From 1.8, Google Benchmark wants a unit on a time. Before that it refuses one.
target_compile_definitions(lanelife-bench PRIVATE
  LANELIFE_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
add_dependencies(lanelife-bench lanelife_program)  # It times whole commands.
lanelife_install_program(lanelife-bench)
