lanelife_add_library(lanelife_verify verify
  plugin.cpp
  ../system/shared_library.cpp)
target_link_libraries(lanelife_verify PUBLIC lanelife::lanelife PRIVATE ${CMAKE_DL_LIBS})
