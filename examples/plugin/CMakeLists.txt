# A project for a kernel of your own. Copy this folder, and then:
#
#   cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.22)
project(life_plugin C)

find_package(lanelife REQUIRED)

add_library(life_plugin MODULE life_plugin.c)
set_target_properties(life_plugin PROPERTIES PREFIX "")
target_link_libraries(life_plugin PRIVATE lanelife::plugin)

enable_testing()
lanelife_add_kernel_test(life_plugin)
