# Settings that all of our own targets share. None of them reaches a project that links us.
function(lanelife_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    $<$<BOOL:${LANELIFE_WERROR}>:-Werror>)
endfunction()

# A library that users link as lanelife::<name>.
function(lanelife_add_library target name)
  add_library(${target} ${ARGN})
  add_library(lanelife::${name} ALIAS ${target})
  lanelife_configure_target(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  # Or GCC would not inline one of our functions into another, in position-independent code.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  install(TARGETS ${target} EXPORT lanelife-targets)
endfunction()
