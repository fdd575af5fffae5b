lanelife_require_package(GTest 1.11)
include(GoogleTest)

# Elsewhere only the core, the files and the C interface are tested. The other tests use Linux's
# signals, limits and terminals.
if("linux" IN_LIST lanelife_families)
  set(lanelife_tests_linux ON)
endif()

# All that ctest runs, which leaves out MPI.
add_custom_target(lanelife_tests)

function(lanelife_configure_test target)
  lanelife_configure_target(${target})
  # The time goes in compiling the assertions and in running the library, not the other way round.
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE GTest::gmock_main)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endfunction()

# Parsing GoogleMock once, and not once a file, halves the time that the tests take to build.
file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp)
lanelife_configure_test(test_headers)
target_precompile_headers(test_headers PRIVATE
  <gmock/gmock.h> <bitset> <chrono> <filesystem> <fstream> <random> <span> <thread>)

# lanelife_add_test(NAME SOURCES ... [LIBRARIES ...]) builds the program NAME.
function(lanelife_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  lanelife_configure_test(${name})
  target_precompile_headers(${name} REUSE_FROM test_headers)
  target_link_libraries(${name} PRIVATE lanelife::static ${arg_LIBRARIES})
  add_dependencies(lanelife_tests ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

lanelife_add_test(core_test SOURCES
  analysis/identify_test.cpp
  analysis/search_test.cpp
  analysis/settle_test.cpp
  batch/batch_test.cpp
  batch/own_rules_test.cpp
  board/board_test.cpp
  board/bytes_test.cpp
  board/cell_set_test.cpp
  board/edit_test.cpp
  board/soup_test.cpp
  board/transform_test.cpp
  capi/capi_test.cpp
  engine/dispatch_test.cpp
  engine/edges_test.cpp
  engine/engine_test.cpp
  engine/free_gliders_test.cpp
  engine/parallel_for_test.cpp
  engine/progress_test.cpp
  engine/skipping_test.cpp
  engine/strip_test.cpp
  engine/universe_test.cpp
  engine/window_test.cpp
  kernels/circuits_test.cpp
  reference/reference_test.cpp
  rule/rule_test.cpp
  runtime/memory_test.cpp
  threads/threads_test.cpp)
lanelife_family_sources(core_test tests/support this_system.cpp)
lanelife_unity_build(core_test)
add_subdirectory(capi)
if(TARGET lanelife_io)
  add_subdirectory(io)
endif()
if(TARGET platform_check)
  set_target_properties(platform_check PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_dependencies(lanelife_tests platform_check)
  add_test(NAME Platform.HasTheKnownAnswers COMMAND platform_check 0)
endif()
if(NOT lanelife_tests_linux)
  return()
endif()

target_sources(core_test PRIVATE runtime/fork_test.cpp system/machine_test.cpp)
add_subdirectory(properties)

# A program of its own, since it replaces operator new.
lanelife_add_test(allocation_test SOURCES engine/allocation_test.cpp)

if(LANELIFE_BUILD_TOOLS)
  add_dependencies(lanelife_tests torus-census)
  set(sides 1 2 3 4)
  set(most_states 2 2 3 10)
  foreach(side states IN ZIP_LISTS sides most_states)
    add_test(NAME TorusCensus.Side${side} COMMAND torus-census ${side})
    set_tests_properties(TorusCensus.Side${side} PROPERTIES PASS_REGULAR_EXPRESSION "^${states}\n$")
  endforeach()

  add_subdirectory(support)
  add_subdirectory(cli)
  add_subdirectory(compare)
  if(LANELIFE_BUILD_FUZZER)
    add_subdirectory(fuzz)
  endif()
  add_subdirectory(golly)
  add_subdirectory(jobs)
  add_subdirectory(verify)
  if(TARGET lanelife_mpi)
    add_subdirectory(mpi)
  endif()
  if(LANELIFE_BUILD_BENCH)
    add_subdirectory(bench)
  endif()
endif()

if(LANELIFE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
