# A project of its own, which `check` builds against an installed lanelife.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

find_package(lanelife 0.1 REQUIRED)

add_executable(uses_core uses_core.cpp)
target_link_libraries(uses_core PRIVATE lanelife::lanelife)

add_executable(uses_io uses_io.cpp)
target_link_libraries(uses_io PRIVATE lanelife::io)
