find_package(fmt REQUIRED)

add_library(lanelife_jobs STATIC
  batch_output.cpp
  batch_runner.cpp
  batch_source.cpp
  long_run.cpp
  rules_file.cpp
  simulation.cpp
  source.cpp)
lanelife_configure_target(lanelife_jobs)
lanelife_unity_build(lanelife_jobs)
target_link_libraries(lanelife_jobs PUBLIC lanelife_picture_files PRIVATE fmt::fmt)
