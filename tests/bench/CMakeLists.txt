lanelife_require_package(nlohmann_json 3.10)
lanelife_add_test(bench_test
  SOURCES measurement_test.cpp program_test.cpp report_test.cpp
  LIBRARIES lanelife_bench lanelife_sandbox nlohmann_json::nlohmann_json)
lanelife_unity_build(bench_test)

add_library(bench_wrong_plugin MODULE wrong_plugin.cpp)
lanelife_configure_target(bench_wrong_plugin)
target_include_directories(bench_wrong_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)

add_dependencies(bench_test lanelife-bench life_plugin bench_wrong_plugin)
target_compile_definitions(bench_test PRIVATE
  LANELIFE_BENCH="$<TARGET_FILE:lanelife-bench>"
  RIGHT_PLUGIN="$<TARGET_FILE:life_plugin>"
  WRONG_PLUGIN="$<TARGET_FILE:bench_wrong_plugin>")
