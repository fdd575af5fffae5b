lanelife_header_library(utfcpp HEADER utf8.h SUFFIX utf8cpp PACKAGE libutfcpp-dev
  URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v3.2.3.tar.gz
  SHA256 3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250
  FOLDER utfcpp-3.2.3/source)

# <lanelife/files.h>, which is in the static library and is also a shared one.
add_library(lanelife_file_functions OBJECT ../capi/files.cpp)
lanelife_configure_target(lanelife_file_functions)
target_link_libraries(lanelife_file_functions PRIVATE lanelife::static)
set_target_properties(lanelife_file_functions PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

lanelife_add_library(lanelife_io io
  collectors.cpp
  formats/apgcode.cpp
  formats/comments.cpp
  formats/detect.cpp
  formats/image.cpp
  formats/life.cpp
  formats/macrocell.cpp
  formats/mcell.cpp
  formats/npy.cpp
  formats/pbm.cpp
  formats/plaintext.cpp
  formats/quadtree.cpp
  formats/rle.cpp
  grid/cell_symbols.cpp
  grid/grid.cpp
  grid/table.cpp
  grid/table_shape.cpp
  grid/text_picture.cpp
  interpretation.cpp
  io.cpp
  losses.cpp
  optional_libraries.cpp
  parsed_pattern.cpp
  stream/input.cpp
  stream/text.cpp
  ../system/files.cpp
  $<TARGET_OBJECTS:lanelife_file_functions>)
lanelife_family_sources(lanelife_io src/system files.cpp)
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

if(EMSCRIPTEN)  # It has no shared libraries.
  return()
endif()
add_library(lanelife_files SHARED $<TARGET_OBJECTS:lanelife_file_functions>)
set(exports ${PROJECT_SOURCE_DIR}/cmake/files-exports.map)
set_target_properties(lanelife_files PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINKER_LANGUAGE CXX LINK_DEPENDS ${exports} INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
if(NOT APPLE)
  target_link_options(lanelife_files PRIVATE "LINKER:--version-script=${exports}")
endif()
if(WIN32)  # The core's DLL exports its private parts too, and a second copy of them would clash.
  target_link_libraries(lanelife_files PRIVATE $<BUILD_INTERFACE:$<TARGET_FILE:lanelife_io>>
    $<TARGET_NAME_IF_EXISTS:PNG::PNG> $<TARGET_NAME_IF_EXISTS:ZLIB::ZLIB> PUBLIC lanelife::shared)
else()  # The shared core comes first, so that the C functions are taken from it.
  target_link_libraries(lanelife_files PUBLIC lanelife::shared PRIVATE $<BUILD_INTERFACE:lanelife_io>)
endif()
lanelife_publish(lanelife_files files)
if(NOT LANELIFE_INSTALL)
  set_target_properties(lanelife_files PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
