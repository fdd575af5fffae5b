add_executable(lanelife_program
  batch.cpp
  check/check.cpp
  check/report.cpp
  convert.cpp
  identify.cpp
  kernels.cpp
  main.cpp
  output_arguments.cpp
  run.cpp
  settle.cpp
  show/frame.cpp
  show/show.cpp
  ../common/terminal.cpp)
lanelife_family_sources(lanelife_program tools/common isolation.cpp terminal.cpp)
lanelife_configure_target(lanelife_program)
lanelife_unity_build(lanelife_program)
set_target_properties(lanelife_program PROPERTIES OUTPUT_NAME lanelife)
target_link_libraries(lanelife_program PRIVATE lanelife_shared_commands lanelife::verify)
lanelife_install_program(lanelife_program)

# Optional, for cross builds.
find_package(pugixml)
if(pugixml_FOUND)
  target_compile_definitions(lanelife_program PRIVATE LANELIFE_HAS_PUGIXML)
  target_link_libraries(lanelife_program PRIVATE pugixml::pugixml)
endif()
