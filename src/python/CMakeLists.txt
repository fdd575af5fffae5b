find_package(Python 3.10 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.10 or later, with its headers. "
                      "On Debian or Ubuntu: apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(lanelife_python NB_STATIC STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE
  boards.cpp module.cpp stepper.cpp universe.cpp)
lanelife_unity_build(lanelife_python)
lanelife_configure_target(lanelife_python)
target_link_libraries(lanelife_python PRIVATE lanelife::io lanelife_render)
# Another module in the process may hold another version of the library.
if(APPLE)
  target_link_options(lanelife_python PRIVATE LINKER:-exported_symbol,_PyInit__native)
else()
  target_link_options(lanelife_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_target_properties(lanelife_python PROPERTIES OUTPUT_NAME _native)
foreach(runtime nanobind-static nanobind-static-abi3)
  if(TARGET ${runtime})
    set_target_properties(${runtime} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endforeach()

if(SKBUILD)
  install(TARGETS lanelife_python DESTINATION lanelife COMPONENT python)
  return()
endif()

# Without pip, the package is for the tests, and is imported from python/ in the build folder.
set(package ${PROJECT_BINARY_DIR}/python/lanelife)
set_target_properties(lanelife_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS lanelife/*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  configure_file(${module} ${package}/${name} COPYONLY)
endforeach()
