# The core's private, header-only libraries. Each is found, or else fetched at a pinned version.
include(FetchContent)

find_package(Threads REQUIRED)

# Defines the target lanelife_<name>. Set LANELIFE_<NAME>_INCLUDE_DIR to choose a copy.
function(lanelife_header_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;REPOSITORY;TAG;FOLDER" "")
  string(TOUPPER "LANELIFE_${name}_INCLUDE_DIR" variable)
  find_path(${variable} ${arg_HEADER})
  set(folder ${${variable}})
  if(NOT folder)
    message(STATUS "${arg_HEADER} is not installed: fetching ${name} ${arg_TAG}")
    # A SOURCE_SUBDIR that does not exist keeps the library's own build out of ours.
    FetchContent_Declare(${name} GIT_REPOSITORY ${arg_REPOSITORY} GIT_TAG ${arg_TAG} GIT_SHALLOW ON
                         SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(folder ${${name}_SOURCE_DIR}/${arg_FOLDER})
  endif()
  add_library(lanelife_${name} INTERFACE)
  target_include_directories(lanelife_${name} SYSTEM INTERFACE ${folder})
endfunction()

lanelife_header_library(xsimd HEADER xsimd/xsimd.hpp FOLDER include
  REPOSITORY https://github.com/xtensor-stack/xsimd.git TAG 14.2.0)
lanelife_header_library(xxhash HEADER xxhash.h FOLDER .
  REPOSITORY https://github.com/Cyan4973/xxHash.git TAG v0.8.1)
lanelife_header_library(random123 HEADER Random123/philox.h FOLDER include
  REPOSITORY https://github.com/DEShawResearch/random123.git TAG v1.14.0)
