lanelife_add_library(lanelife_io io
  apgcode.cpp
  cell_collector.cpp
  cells.cpp
  comments.cpp
  detect.cpp
  draft.cpp
  image.cpp
  input.cpp
  io.cpp
  life.cpp
  losses.cpp
  macrocell.cpp
  npy.cpp
  npy_header.cpp
  optional.cpp
  pbm.cpp
  quadtree.cpp
  rle.cpp
  run_sorter.cpp
  text.cpp
  ../system/files.cpp)
target_link_libraries(lanelife_io PUBLIC lanelife::static)

# Both are optional, for cross builds. The presets require them, with CMAKE_REQUIRE_FIND_PACKAGE_*.
find_package(ZLIB)
if(ZLIB_FOUND)
  target_sources(lanelife_io PRIVATE gzip.cpp)
  target_compile_definitions(lanelife_io PRIVATE LANELIFE_HAS_ZLIB)
  target_link_libraries(lanelife_io PRIVATE ZLIB::ZLIB)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_packages ZLIB)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_modules zlib)
endif()
find_package(PNG 1.6)
if(PNG_FOUND)
  target_sources(lanelife_io PRIVATE png.cpp)
  target_compile_definitions(lanelife_io PRIVATE LANELIFE_HAS_LIBPNG)
  target_link_libraries(lanelife_io PRIVATE PNG::PNG)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_packages PNG)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_modules libpng)
endif()
