enable_language(CXX)

add_consumers(cpp uses_core.cpp)

if(TARGET lanelife::io)
  add_executable(uses_io uses_io.cpp)
  target_link_libraries(uses_io PRIVATE lanelife::io)
endif()
