add_executable(lanelife-compare
  measure.cpp
  main.cpp
  side.cpp
  table.cpp)
lanelife_configure_target(lanelife-compare)
lanelife_unity_build(lanelife-compare)
target_link_libraries(lanelife-compare PRIVATE
  lanelife_cli lanelife_patterns lanelife::verify nlohmann_json::nlohmann_json)
lanelife_install_program(lanelife-compare)
