add_executable(lanelife-compare
  baseline.cpp
  gate.cpp
  instructions.cpp
  locate.cpp
  main.cpp
  plan.cpp
  plugin_host.cpp
  report.cpp
  side.cpp
  statistics.cpp
  timing.cpp
  workspace.cpp)
lanelife_configure_target(lanelife-compare)
# It only waits for other programs, so it may as well compile quickly.
target_compile_options(lanelife-compare PRIVATE -O0)
target_link_libraries(lanelife-compare PRIVATE
  lanelife_cli lanelife_process lanelife::verify nlohmann_json::nlohmann_json)
lanelife_install_program(lanelife-compare)
