find_package(GTest REQUIRED)
include(GoogleTest)

# lanelife_add_test(NAME SOURCES ... [LIBRARIES ...]) builds the program NAME.
function(lanelife_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  lanelife_configure_target(${name})
  # The time goes in compiling the assertions and in running the library, not the other way round.
  target_compile_options(${name} PRIVATE -O0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE lanelife::lanelife ${arg_LIBRARIES} GTest::gmock_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

lanelife_add_test(core_test SOURCES
  board/board_test.cpp
  board/cell_set_test.cpp
  board/soup_test.cpp
  engine/dispatch_test.cpp
  engine/engine_test.cpp
  engine/progress_test.cpp
  engine/strip_test.cpp
  engine/universe_test.cpp
  kernels/circuits_test.cpp
  reference/reference_test.cpp
  rule/rule_test.cpp
  system/machine_test.cpp)
add_subdirectory(properties)

# A program of its own, since it replaces operator new.
lanelife_add_test(allocation_test SOURCES engine/allocation_test.cpp)

if(LANELIFE_BUILD_TOOLS)
  add_subdirectory(support)
  foreach(folder io verify cli compare)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
  if(LANELIFE_BUILD_BENCH)
    add_subdirectory(bench)
  endif()
endif()
