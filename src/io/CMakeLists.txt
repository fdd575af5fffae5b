lanelife_add_library(lanelife_io io
  cell_collector.cpp
  comments.cpp
  detect.cpp
  draft.cpp
  input.cpp
  io.cpp
  npy.cpp
  npy_header.cpp
  pbm.cpp
  rle.cpp
  text.cpp
  ../system/files.cpp)
target_link_libraries(lanelife_io PUBLIC lanelife::lanelife)
