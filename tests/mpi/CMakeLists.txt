# Not part of ctest: `check` runs it under mpirun, in the CI stage `mpi`.
add_executable(mpi_test EXCLUDE_FROM_ALL universe_test.cpp)
lanelife_configure_test(mpi_test)
target_link_libraries(mpi_test PRIVATE lanelife::mpi)

add_library(mpi_single_threaded MODULE EXCLUDE_FROM_ALL single_threaded.cpp)
lanelife_configure_target(mpi_single_threaded)
target_link_libraries(mpi_single_threaded PRIVATE MPI::MPI_CXX)
add_dependencies(mpi_test lanelife-mpi lanelife_program mpi_single_threaded)
