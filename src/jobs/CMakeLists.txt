lanelife_require_package(fmt 8.1)

add_library(lanelife_jobs STATIC
  batch_output.cpp
  batch_runner.cpp
  batch_source.cpp
  census_soups.cpp
  long_run.cpp
  rules_file.cpp
  simulation.cpp
  source.cpp)
lanelife_configure_target(lanelife_jobs)
lanelife_unity_build(lanelife_jobs)
target_link_libraries(lanelife_jobs PUBLIC lanelife_picture_files PRIVATE fmt::fmt)

# Optional, for cross builds.
find_path(LANELIFE_SODIUM_INCLUDE_DIR sodium.h)
find_library(LANELIFE_SODIUM_LIBRARY sodium)
if(LANELIFE_SODIUM_INCLUDE_DIR AND LANELIFE_SODIUM_LIBRARY)
  target_compile_definitions(lanelife_jobs PRIVATE LANELIFE_HAS_LIBSODIUM)
  target_include_directories(lanelife_jobs SYSTEM PRIVATE ${LANELIFE_SODIUM_INCLUDE_DIR})
  target_link_libraries(lanelife_jobs PRIVATE ${LANELIFE_SODIUM_LIBRARY})
else()
  message(STATUS "libsodium was not found, so the programs will have no census")
endif()
