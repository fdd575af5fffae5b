# The compiler, its target, and the family of systems that the target belongs to.
include(CheckCXXSourceCompiles)

set(lanelife_oldest_GNU 11)
set(lanelife_oldest_Clang 14)
set(lanelife_oldest_AppleClang 15)
set(oldest ${lanelife_oldest_${CMAKE_CXX_COMPILER_ID}})
if(NOT oldest OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest OR MSVC)
  message(FATAL_ERROR "lanelife needs GCC 11, Clang 14 or Apple Clang 15, or later, and on Windows "
                      "MinGW-w64. This is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
if(architectures GREATER 1)
  message(FATAL_ERROR "lanelife builds for one architecture at a time. Join two builds with lipo.")
endif()

# Sets LANELIFE_HAS_<macro> to whether the compiler predefines it, for the target that it was given.
function(lanelife_compiler_defines macro)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#ifndef ${macro}\n#error\n#endif" LANELIFE_HAS_${macro})
endfunction()

# Only Clang can have a standard library that is older than itself.
function(lanelife_require_ranges)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_CXX_STANDARD 20)
  check_cxx_source_compiles("#include <algorithm>
    auto sorted(int (&all)[2]) { return std::ranges::sort(all); }" LANELIFE_HAS_RANGES)
  if(NOT LANELIFE_HAS_RANGES)
    unset(LANELIFE_HAS_RANGES CACHE)
    message(FATAL_ERROR "lanelife needs a standard library with C++20's ranges: libstdc++ 11 or "
                        "libc++ 16, or later.")
  endif()
endfunction()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  lanelife_require_ranges()
endif()

# The folders that hold this system's own code, the most particular first.
if(WIN32)
  set(lanelife_families windows)
elseif(EMSCRIPTEN)
  set(lanelife_families wasm posix)
  # Errors are exceptions, which Emscripten leaves out unless it is asked.
  add_compile_options(-fwasm-exceptions)
elseif(APPLE)
  set(lanelife_families macos posix)
elseif(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Android)$")
  set(lanelife_families linux posix)
else()
  message(FATAL_ERROR "lanelife builds for Linux, macOS, Windows and WebAssembly, and src/system has "
                      "no folder for ${CMAKE_SYSTEM_NAME}.")
endif()

# Adds each file from the first of those folders, under `parent`, that has it.
function(lanelife_family_sources target parent)
  foreach(name IN LISTS ARGN)
    foreach(family IN LISTS lanelife_families)
      set(path ${PROJECT_SOURCE_DIR}/${parent}/${family}/${name})
      if(EXISTS ${path})
        break()
      endif()
    endforeach()
    target_sources(${target} PRIVATE ${path})
    # <windows.h> has macros for many common words.
    if(WIN32)
      set_source_files_properties(${path} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()
