lanelife_add_library(lanelife_io io
  apgcode.cpp
  cell_collector.cpp
  cells.cpp
  comments.cpp
  detect.cpp
  draft.cpp
  input.cpp
  io.cpp
  life.cpp
  losses.cpp
  npy.cpp
  npy_header.cpp
  pbm.cpp
  rle.cpp
  run_sorter.cpp
  text.cpp
  ../system/files.cpp)
target_link_libraries(lanelife_io PUBLIC lanelife::static)
