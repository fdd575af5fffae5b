lanelife_header_library(utfcpp HEADER utf8.h SUFFIX utf8cpp PACKAGE libutfcpp-dev
  URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v3.2.3.tar.gz
  SHA256 3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250
  FOLDER utfcpp-3.2.3/source)

lanelife_add_library(lanelife_io io
  collectors.cpp
  formats/apgcode.cpp
  formats/comments.cpp
  formats/detect.cpp
  formats/grid.cpp
  formats/image.cpp
  formats/life.cpp
  formats/macrocell.cpp
  formats/mcell.cpp
  formats/npy.cpp
  formats/pbm.cpp
  formats/plaintext.cpp
  formats/quadtree.cpp
  formats/rle.cpp
  formats/table.cpp
  interpretation.cpp
  io.cpp
  losses.cpp
  optional_libraries.cpp
  parsed_pattern.cpp
  stream/input.cpp
  stream/text.cpp
  ../system/files.cpp)
target_link_libraries(lanelife_io PUBLIC lanelife::static PRIVATE $<BUILD_INTERFACE:lanelife_utfcpp>)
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
