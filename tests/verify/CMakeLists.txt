# The example under another name, for the plugins of the tests to build on.
set(example ${PROJECT_SOURCE_DIR}/examples/plugin/life_plugin.c)
add_library(correct_step OBJECT ${example})
set_source_files_properties(${example} PROPERTIES LANGUAGE CXX)
target_compile_definitions(correct_step PRIVATE lanelife_plugin_step=correct_step
  lanelife_plugin_hardware=correct_hardware)
set_target_properties(correct_step PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(flawed_plugin MODULE flawed_plugin.cpp)
target_link_libraries(flawed_plugin PRIVATE correct_step)
foreach(target correct_step flawed_plugin)
  lanelife_configure_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
endforeach()

lanelife_add_test(verify_test SOURCES batches_test.cpp cases_test.cpp check_test.cpp
                  operations_test.cpp plugin_test.cpp LIBRARIES lanelife::verify correct_step)
lanelife_unity_build(verify_test)
add_dependencies(verify_test life_plugin)
target_compile_definitions(verify_test PRIVATE LANELIFE_EXAMPLE_PLUGIN="$<TARGET_FILE:life_plugin>")
