find_package(nlohmann_json REQUIRED)

lanelife_add_test(cli_test SOURCES bad_input_test.cpp commands_test.cpp
                  LIBRARIES lanelife_sandbox lanelife::io nlohmann_json::nlohmann_json)
add_dependencies(cli_test lanelife_program)
target_compile_definitions(cli_test PRIVATE
  LANELIFE_PROGRAM="$<TARGET_FILE:lanelife_program>"
  LANELIFE_PATTERNS="${PROJECT_SOURCE_DIR}/patterns")
