# A user's project, written against release 0.1.0. Its sources never change.
cmake_minimum_required(VERSION 3.22)
project(released LANGUAGES C CXX)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
set(CMAKE_C_STANDARD 99)
find_package(lanelife 0.1 REQUIRED COMPONENTS mpi)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_program(c core.c lanelife::static)
add_program(core core.cpp lanelife::lanelife)
add_program(io io.cpp lanelife::io)
add_program(verify verify.cpp lanelife::verify)
add_program(mpi mpi.cpp lanelife::mpi)

# Compiled with the release's headers alone, these are the binaries that its users have.
add_program(old_c core.c $<TARGET_FILE:lanelife::shared>)
add_program(old_core core.cpp $<TARGET_FILE:lanelife::shared>)
target_compile_features(old_core PRIVATE cxx_std_20)
add_library(plugin MODULE plugin.c)
add_library(wrong_plugin MODULE plugin.c)
target_compile_definitions(wrong_plugin PRIVATE WRONG)
foreach(target old_c old_core plugin wrong_plugin)
  target_include_directories(${target} PRIVATE ${RELEASED_HEADERS})
endforeach()
foreach(target plugin wrong_plugin)
  target_compile_options(${target} PRIVATE -O2)
  set_target_properties(${target} PROPERTIES PREFIX "")
endforeach()
