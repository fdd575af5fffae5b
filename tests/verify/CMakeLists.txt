lanelife_add_test(verify_test SOURCES plugin_test.cpp LIBRARIES lanelife::verify)
add_dependencies(verify_test life_plugin)
target_compile_definitions(verify_test PRIVATE LANELIFE_EXAMPLE_PLUGIN="$<TARGET_FILE:life_plugin>")
