# What lanelife::lanelife stands for. Whatever uses private symbols links lanelife::static.
if(BUILD_SHARED_LIBS)
  set(lanelife_default_kind shared)
else()
  set(lanelife_default_kind static)
endif()

# What a C compiler must be told to link along with the static library.
set(lanelife_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER lanelife_cxx_runtime INCLUDE REGEX "^(.*c\\+\\+.*|m)$")
list(REMOVE_DUPLICATES lanelife_cxx_runtime)
list(TRANSFORM lanelife_cxx_runtime PREPEND -l REGEX "^[^/]")

# Settings that all of our own targets share. None of them reaches a project that links us.
function(lanelife_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Or a program could not open a file of 2 GiB.
    target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64)
  endif()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  if(PROJECT_IS_TOP_LEVEL OR LANELIFE_WERROR)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      $<$<BOOL:${LANELIFE_WERROR}>:-Werror>)
    # GCC would otherwise spend up to a tenth of its time collecting its garbage.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1048576>)
  else()
    # A parent project's warnings are meant for its own code.
    target_compile_options(${target} PRIVATE -w)
  endif()
  # A length has 64 bits, and narrows to a 32-bit size or offset once board_bytes() has allowed it.
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    target_compile_options(${target} PRIVATE -Wno-conversion -Wno-narrowing -Wno-type-limits
      $<$<NOT:$<CXX_COMPILER_ID:GNU>>:-Wno-tautological-constant-out-of-range-compare>)
  endif()
endfunction()

# Compiles a target's sources as one file.
function(lanelife_unity_build target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${LANELIFE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Lets users link a library as lanelife::<name>, from the build or from an installation.
function(lanelife_publish target name)
  add_library(lanelife::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  # CMake refuses a C++ feature in a project that has enabled only C.
  target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_include_directories(${target} SYSTEM INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  endif()
  if(LANELIFE_INSTALL)
    install(TARGETS ${target} EXPORT lanelife-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endfunction()

# A public static library, fit to go inside a shared one.
function(lanelife_add_library target name)
  add_library(${target} STATIC ${ARGN})
  lanelife_configure_target(${target})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Or GCC would not inline one of our functions into another, in position-independent code.
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  # A parent project that names no build type did not ask for a slow engine.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  lanelife_publish(${target} ${name})
endfunction()

function(lanelife_install_program target)
  if(LANELIFE_INSTALL)
    install(TARGETS ${target})
  endif()
endfunction()
