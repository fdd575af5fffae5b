lanelife_add_library(lanelife_verify verify
  cases/board_operations.cpp
  cases/families.cpp
  cases/generator.cpp
  cases/neighbourhoods.cpp
  cases/plugin_calls.cpp
  cases/random_rules.cpp
  cases/setup.cpp
  cases/sparse_boards.cpp
  check.cpp
  plugin/plugin.cpp
  plugin/plugin_under_test.cpp
  plugin/speed.cpp
  run/board_operations.cpp
  run/engine_under_test.cpp
  run/guarded_board.cpp
  run/runner.cpp
  run/shrink.cpp
  run/worlds.cpp
  ../system/guarded_memory.cpp
  ../system/instruction_sets.cpp)
lanelife_family_sources(lanelife_verify src/system shared_library.cpp)
target_link_libraries(lanelife_verify PUBLIC lanelife::static PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
lanelife_unity_build(lanelife_verify)
