lanelife_require_package(CLI11 2.1)
lanelife_require_package(fmt 8.1)
lanelife_require_package(nlohmann_json 3.10)

# What any of our programs needs to take arguments, report errors and start other programs.
add_library(lanelife_cli STATIC
  common/console.cpp
  common/process.cpp
  common/command.cpp
  common/quoting.cpp)
lanelife_family_sources(lanelife_cli tools/common host.cpp process.cpp streams.cpp)
lanelife_configure_target(lanelife_cli)
lanelife_unity_build(lanelife_cli)
target_link_libraries(lanelife_cli PRIVATE lanelife_utfcpp)
target_link_libraries(lanelife_cli PUBLIC lanelife::io fmt::fmt PRIVATE CLI11::CLI11 Threads::Threads)

# The options and summaries that lanelife and lanelife-mpi share. Each program compiles them along
# with its own sources, so that it compiles the JSON library only once.
add_library(lanelife_shared_commands INTERFACE)
target_sources(lanelife_shared_commands INTERFACE
  common/batch_command.cpp
  common/census_command.cpp
  common/census_report.cpp
  common/identify_options.cpp
  common/input_arguments.cpp
  common/run_command.cpp)
target_link_libraries(lanelife_shared_commands INTERFACE
  lanelife_cli lanelife_jobs nlohmann_json::nlohmann_json)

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
     CONTENT "#pragma once\nnamespace lanelife::patterns {\n@patterns@}\n")
add_library(lanelife_patterns INTERFACE)
target_include_directories(lanelife_patterns SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_subdirectory(cli)
# It drives git, Valgrind and a shell's signals.
if(NOT WIN32)
  add_subdirectory(compare)
endif()
if(TARGET lanelife_mpi)
  add_subdirectory(mpi)
endif()
