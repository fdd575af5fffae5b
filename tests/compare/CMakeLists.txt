lanelife_add_test(compare_test
  SOURCES program_test.cpp statistics_test.cpp
  LIBRARIES lanelife_sandbox)
lanelife_unity_build(compare_test)
add_dependencies(compare_test lanelife-compare lanelife_program life_plugin)
target_compile_definitions(compare_test PRIVATE
  LANELIFE_COMPARE="$<TARGET_FILE:lanelife-compare>"
  RIGHT_PLUGIN="$<TARGET_FILE:life_plugin>"
  LANELIFE_PROGRAM="$<TARGET_FILE:lanelife_program>")

foreach(flaw idle crash small foreign)
  string(TOUPPER ${flaw} name)
  add_library(compare_${flaw}_plugin MODULE plugin.cpp)
  lanelife_configure_target(compare_${flaw}_plugin)
  target_include_directories(compare_${flaw}_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(compare_${flaw}_plugin PRIVATE ${name})
  add_dependencies(compare_test compare_${flaw}_plugin)
  target_compile_definitions(compare_test PRIVATE
    ${name}_PLUGIN="$<TARGET_FILE:compare_${flaw}_plugin>")
endforeach()
