lanelife_require_package(nlohmann_json 3.10)

lanelife_add_test(cli_test SOURCES bad_input_test.cpp batch_test.cpp census_test.cpp check_test.cpp
                          commands_test.cpp long_run_test.cpp outputs_test.cpp pipe_test.cpp
                          quoting_test.cpp session.cpp show_test.cpp
                  LIBRARIES lanelife_sandbox lanelife_cli nlohmann_json::nlohmann_json)
lanelife_unity_build(cli_test)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" MATCHES "-fsanitize=")
  target_compile_definitions(cli_test PRIVATE LANELIFE_SANITIZED)
endif()
add_dependencies(cli_test lanelife_program life_plugin flawed_plugin)
target_compile_definitions(cli_test PRIVATE
  LANELIFE_PROGRAM="$<TARGET_FILE:lanelife_program>"
  LANELIFE_EXAMPLE_PLUGIN="$<TARGET_FILE:life_plugin>"
  LANELIFE_FLAWED_PLUGIN="$<TARGET_FILE:flawed_plugin>"
  LANELIFE_PATTERNS="${PROJECT_SOURCE_DIR}/patterns")

# The program can do without libpng and giflib, but these tests cannot.
find_package(PNG)
find_package(GIF 5.1)
target_sources(cli_test PRIVATE picture_test.cpp)
target_link_libraries(cli_test PRIVATE PNG::PNG GIF::GIF)
