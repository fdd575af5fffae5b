# The private, header-only libraries. Each is found, or else fetched at a pinned version.
find_package(Threads REQUIRED)

# Unpacks the archive at `url` in `folder`. FetchContent could not say what to install on failure.
function(lanelife_fetch url sha256 folder advice)
  set(archive ${folder}/archive.tar.gz)
  if(EXISTS ${folder}/${sha256})
    return()
  endif()
  message(STATUS "Fetching ${url}")
  file(DOWNLOAD ${url} ${archive} STATUS status INACTIVITY_TIMEOUT 30 TLS_VERIFY ON)
  list(POP_FRONT status failed reason)
  if(failed)
    message(FATAL_ERROR "lanelife could not fetch ${url}: ${reason}. ${advice}")
  endif()
  file(SHA256 ${archive} actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "The SHA-256 of ${url} is ${actual}, not ${sha256}. ${advice}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
  file(TOUCH ${folder}/${sha256})
endfunction()

# Defines the target lanelife_<name>. Set LANELIFE_<NAME>_INCLUDE_DIR to choose a copy, or
# LANELIFE_<NAME>_URL to fetch the same archive from elsewhere.
function(lanelife_header_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;SUFFIX;PACKAGE;URL;SHA256;FOLDER" "")
  string(TOUPPER LANELIFE_${name} setting)
  find_path(${setting}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIX})
  set(folder ${${setting}_INCLUDE_DIR})
  if(NOT folder)
    if(${setting}_URL)
      set(arg_URL ${${setting}_URL})
    endif()
    string(CONCAT advice "Install ${name} (on Debian or Ubuntu, ${arg_PACKAGE}), or set "
                         "${setting}_INCLUDE_DIR to the folder that holds ${arg_HEADER}.")
    lanelife_fetch(${arg_URL} ${arg_SHA256} ${PROJECT_BINARY_DIR}/fetched/${name} "${advice}")
    set(folder ${PROJECT_BINARY_DIR}/fetched/${name}/${arg_FOLDER})
  endif()
  add_library(lanelife_${name} INTERFACE)
  target_include_directories(lanelife_${name} SYSTEM INTERFACE ${folder})
endfunction()

lanelife_header_library(xsimd HEADER xsimd/xsimd.hpp PACKAGE libxsimd-dev
  URL https://github.com/xtensor-stack/xsimd/archive/14.2.0.tar.gz
  SHA256 21e841ab684b05331e81e7f782431753a029ef7b7d9d6d3ddab837e7782a40ee
  FOLDER xsimd-14.2.0/include)
lanelife_header_library(xxhash HEADER xxhash.h PACKAGE libxxhash-dev
  URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
  SHA256 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c
  FOLDER xxHash-0.8.1)
# Read input with memcpy. With GCC for Arm, 0.8.1 otherwise breaks strict aliasing, and once it is
# inlined it can hash a value before that is stored.
target_compile_definitions(lanelife_xxhash INTERFACE XXH_FORCE_MEMORY_ACCESS=0)
lanelife_header_library(random123 HEADER Random123/philox.h PACKAGE librandom123-dev
  URL https://github.com/DEShawResearch/random123/archive/refs/tags/v1.14.0.tar.gz
  SHA256 effafd8656b18030b2a5b995cd3650c51a7c45052e6e1c21e48b9fa7a59d926e
  FOLDER random123-1.14.0/include)
