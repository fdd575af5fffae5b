lanelife_add_test(compare_test
  SOURCES gate_test.cpp statistics_test.cpp ${PROJECT_SOURCE_DIR}/tools/compare/statistics.cpp
  LIBRARIES lanelife_sandbox)
add_dependencies(compare_test lanelife-compare lanelife_program)
target_compile_definitions(compare_test PRIVATE
  LANELIFE_COMPARE="$<TARGET_FILE:lanelife-compare>"
  LANELIFE_PROGRAM="$<TARGET_FILE:lanelife_program>")

foreach(habit idle crash small)
  string(TOUPPER ${habit} name)
  add_library(compare_${habit}_plugin MODULE plugin.cpp)
  lanelife_configure_target(compare_${habit}_plugin)
  target_include_directories(compare_${habit}_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(compare_${habit}_plugin PRIVATE ${name})
  add_dependencies(compare_test compare_${habit}_plugin)
  target_compile_definitions(compare_test PRIVATE
    ${name}_PLUGIN="$<TARGET_FILE:compare_${habit}_plugin>")
endforeach()
