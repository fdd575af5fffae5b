# The private, header-only libraries. Each is found, or else fetched at a pinned version.
find_package(Threads REQUIRED)

# find_package(name version) would refuse a newer major version of some, and fails in many lines.
macro(lanelife_require_package name oldest)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "lanelife needs ${name} ${oldest} or later, and CMake found none.")
  elseif(${name}_VERSION AND ${name}_VERSION VERSION_LESS ${oldest})
    message(FATAL_ERROR "lanelife needs ${name} ${oldest} or later, and found ${${name}_VERSION}.")
  endif()
endmacro()

# Sets `result` to "major.minor", from the macros <prefix>_MAJOR and <prefix>_MINOR in a header.
function(lanelife_version_in header prefix result)
  set(numbers 0)
  if(EXISTS ${header})
    file(STRINGS ${header} numbers REGEX "^# *define +${prefix}_M(AJ|IN)OR +[0-9]+")
    list(TRANSFORM numbers REPLACE ".*OR +([0-9]+).*" "\\1")
  endif()
  list(JOIN numbers . ${result})
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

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
# LANELIFE_<NAME>_URL to fetch the same archive from elsewhere. A copy is passed over if it is
# older than OLDEST, by the macros that VERSION_IN names: a header and their prefix.
function(lanelife_header_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;SUFFIX;PACKAGE;URL;SHA256;FOLDER;OLDEST" "VERSION_IN")
  string(TOUPPER LANELIFE_${name} setting)
  find_path(${setting}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIX})
  set(folder ${${setting}_INCLUDE_DIR})
  if(folder AND arg_OLDEST)
    lanelife_version_in(${folder}/${arg_VERSION_IN} version)
    if(version VERSION_LESS arg_OLDEST)
      message(STATUS "${name} ${version} in ${folder} is too old")
      unset(${setting}_INCLUDE_DIR CACHE)
      set(folder "")
    endif()
  endif()
  if(NOT folder)
    if(arg_OLDEST)
      set(arg_OLDEST " ${arg_OLDEST} or later")
    endif()
    if(${setting}_URL)
      set(arg_URL ${${setting}_URL})
    endif()
    string(CONCAT advice "Install ${name}${arg_OLDEST} (on Debian or Ubuntu, ${arg_PACKAGE}), or set "
                         "${setting}_INCLUDE_DIR to the folder that holds ${arg_HEADER}.")
    lanelife_fetch(${arg_URL} ${arg_SHA256} ${PROJECT_BINARY_DIR}/fetched/${name} "${advice}")
    set(folder ${PROJECT_BINARY_DIR}/fetched/${name}/${arg_FOLDER})
  endif()
  add_library(lanelife_${name} INTERFACE)
  target_include_directories(lanelife_${name} SYSTEM INTERFACE ${folder})
endfunction()

set(oldest_xsimd 8.1)
if(EMSCRIPTEN)
  set(oldest_xsimd 13.0)
endif()
lanelife_header_library(xsimd HEADER xsimd/xsimd.hpp PACKAGE libxsimd-dev
  OLDEST ${oldest_xsimd} VERSION_IN xsimd/config/xsimd_config.hpp XSIMD_VERSION
  URL https://github.com/xtensor-stack/xsimd/archive/14.2.0.tar.gz
  SHA256 21e841ab684b05331e81e7f782431753a029ef7b7d9d6d3ddab837e7782a40ee
  FOLDER xsimd-14.2.0/include)
lanelife_header_library(xxhash HEADER xxhash.h PACKAGE libxxhash-dev
  OLDEST 0.8 VERSION_IN xxhash.h XXH_VERSION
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
# It looks for a wide multiplication only on the CPUs that it knows best.
lanelife_compiler_defines(__SIZEOF_INT128__)
target_compile_definitions(lanelife_random123 INTERFACE
  $<IF:$<BOOL:${LANELIFE_HAS___SIZEOF_INT128__}>,R123_USE_GNU_UINT128=1,R123_USE_MULHILO64_C99=1>)
if(EMSCRIPTEN)
  target_include_directories(lanelife_random123 BEFORE INTERFACE ${PROJECT_SOURCE_DIR}/src/system/wasm)
endif()
