find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(LANELIFE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_library(lanelife_process STATIC common/process.cpp)
lanelife_configure_target(lanelife_process)
target_link_libraries(lanelife_process PRIVATE Threads::Threads)

# What any of our programs needs to take arguments, read an input and report errors.
add_library(lanelife_cli STATIC
  common/console.cpp
  common/interrupt.cpp
  common/program.cpp
  common/progress_line.cpp
  common/quoting.cpp
  cli/run_arguments.cpp
  cli/summary.cpp
  common/values.cpp
  cli/world.cpp)
lanelife_configure_target(lanelife_cli)
target_include_directories(lanelife_cli SYSTEM PRIVATE ${LANELIFE_UTFCPP_INCLUDE_DIR})
target_link_libraries(lanelife_cli PUBLIC lanelife::static lanelife::io fmt::fmt
                                   PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# The parts of a batch: its options, computing a chunk, writing one, and the summary.
add_library(lanelife_cli_batch STATIC
  cli/batch_job.cpp
  cli/batch_output.cpp
  cli/batch_rules.cpp
  cli/batch_runner.cpp
  cli/batch_source.cpp
  cli/batch_summary.cpp)
lanelife_configure_target(lanelife_cli_batch)
target_link_libraries(lanelife_cli_batch PUBLIC lanelife_cli PRIVATE nlohmann_json::nlohmann_json)

add_executable(lanelife_program
  cli/animation.cpp
  cli/batch.cpp
  cli/camera.cpp
  cli/check/check.cpp
  cli/check/case_file.cpp
  cli/check/pictures.cpp
  cli/check/report.cpp
  cli/convert.cpp
  cli/film.cpp
  cli/frame.cpp
  cli/check/isolation.cpp
  cli/kernels.cpp
  cli/long_run.cpp
  cli/main.cpp
  cli/picture.cpp
  cli/picture_gif.cpp
  cli/picture_png.cpp
  cli/run.cpp
  cli/settle.cpp
  cli/show.cpp
  cli/still.cpp
  cli/terminal.cpp)
lanelife_configure_target(lanelife_program)
set_target_properties(lanelife_program PROPERTIES OUTPUT_NAME lanelife)
target_link_libraries(lanelife_program PRIVATE lanelife_cli_batch lanelife::verify
                                               nlohmann_json::nlohmann_json)
lanelife_install_program(lanelife_program)

# Both are optional, for cross builds.
find_package(PNG 1.6)
if(PNG_FOUND)
  set_property(SOURCE cli/picture_png.cpp PROPERTY COMPILE_DEFINITIONS LANELIFE_HAS_LIBPNG)
  target_link_libraries(lanelife_program PRIVATE PNG::PNG)
endif()
find_package(GIF 5.1)
if(GIF_FOUND)
  set_property(SOURCE cli/picture_gif.cpp PROPERTY COMPILE_DEFINITIONS LANELIFE_HAS_GIFLIB)
  target_link_libraries(lanelife_program PRIVATE GIF::GIF)
endif()

# Nothing hot is here, and CLI11 and JSON are slow to compile at -O3.
foreach(target lanelife_cli lanelife_cli_batch lanelife_program)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_subdirectory(compare)
if(TARGET lanelife_mpi)
  add_subdirectory(mpi)
endif()
