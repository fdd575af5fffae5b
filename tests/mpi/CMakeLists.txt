# Not part of ctest: `check` runs it under mpirun, in the CI stage `mpi`.
add_executable(mpi_test EXCLUDE_FROM_ALL universe_test.cpp)
lanelife_configure_test(mpi_test)
target_link_libraries(mpi_test PRIVATE lanelife::mpi)
add_dependencies(mpi_test lanelife-mpi lanelife_program)
