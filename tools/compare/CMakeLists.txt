add_executable(lanelife-compare
  instructions.cpp
  main.cpp
  plugin_host.cpp
  side.cpp
  statistics.cpp
  table.cpp
  timing.cpp)
lanelife_configure_target(lanelife-compare)
lanelife_unity_build(lanelife-compare)
target_link_libraries(lanelife-compare PRIVATE
  lanelife_cli lanelife::verify nlohmann_json::nlohmann_json)
lanelife_install_program(lanelife-compare)
