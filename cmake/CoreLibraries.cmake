# Makes the shared core from the objects of the static one, and chooses lanelife::lanelife.
target_link_libraries(lanelife INTERFACE "$<$<NOT:$<LINK_LANGUAGE:CXX>>:${lanelife_cxx_runtime}>")

if(EMSCRIPTEN)  # It has no shared libraries.
  target_link_options(lanelife INTERFACE -fwasm-exceptions)
  add_library(lanelife::lanelife ALIAS lanelife)
  return()
endif()

add_library(lanelife_shared SHARED $<TARGET_OBJECTS:lanelife> $<TARGET_OBJECTS:lanelife_kernels>)
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(lanelife_shared PROPERTIES
  OUTPUT_NAME lanelife VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
if(NOT APPLE)
  target_link_options(lanelife_shared PRIVATE "LINKER:--version-script=${exports}")
endif()
target_link_libraries(lanelife_shared PRIVATE Threads::Threads)
add_dependencies(lanelife_shared lanelife)
lanelife_publish(lanelife_shared shared)
if(NOT LANELIFE_INSTALL)
  set_target_properties(lanelife_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

get_target_property(default_target lanelife::${lanelife_default_kind} ALIASED_TARGET)
add_library(lanelife::lanelife ALIAS ${default_target})
