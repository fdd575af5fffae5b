lanelife_add_library(lanelife_verify verify
  batches.cpp
  check.cpp
  families.cpp
  guarded_board.cpp
  neighbourhoods.cpp
  paper.cpp
  plan.cpp
  plugin.cpp
  plugin_board.cpp
  setup.cpp
  shrink.cpp
  sleepers.cpp
  subject.cpp
  trial.cpp
  worlds.cpp
  ../system/guarded_memory.cpp
  ../system/shared_library.cpp)
target_link_libraries(lanelife_verify PUBLIC lanelife::static PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
# The time goes in the kernels and the reference, which are compiled elsewhere.
target_compile_options(lanelife_verify PRIVATE $<$<CONFIG:Release>:-O1>)
