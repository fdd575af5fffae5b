lanelife_add_library(lanelife_io io
  collectors.cpp
  formats/apgcode.cpp
  formats/comments.cpp
  formats/detect.cpp
  formats/image.cpp
  formats/life.cpp
  formats/macrocell.cpp
  formats/npy.cpp
  formats/pbm.cpp
  formats/plaintext.cpp
  formats/quadtree.cpp
  formats/rle.cpp
  io.cpp
  losses.cpp
  optional_libraries.cpp
  parsed_pattern.cpp
  stream/input.cpp
  stream/text.cpp
  ../system/files.cpp)
target_link_libraries(lanelife_io PUBLIC lanelife::static)
lanelife_unity_build(lanelife_io)

# Both are optional, for cross builds. The presets require them, with CMAKE_REQUIRE_FIND_PACKAGE_*.
find_package(ZLIB)
if(ZLIB_FOUND)
  target_sources(lanelife_io PRIVATE stream/gzip.cpp)
  target_compile_definitions(lanelife_io PRIVATE LANELIFE_HAS_ZLIB)
  target_link_libraries(lanelife_io PRIVATE ZLIB::ZLIB)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_packages ZLIB)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_modules zlib)
endif()
find_package(PNG 1.6)
if(PNG_FOUND)
  target_sources(lanelife_io PRIVATE formats/png.cpp)
  target_compile_definitions(lanelife_io PRIVATE LANELIFE_HAS_LIBPNG)
  target_link_libraries(lanelife_io PRIVATE PNG::PNG)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_packages PNG)
  set_property(GLOBAL APPEND PROPERTY lanelife_io_modules libpng)
endif()
