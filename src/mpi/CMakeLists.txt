lanelife_add_library(lanelife_mpi mpi band.cpp ranks.cpp universe.cpp)
target_link_libraries(lanelife_mpi PUBLIC lanelife::io MPI::MPI_CXX)
lanelife_unity_build(lanelife_mpi)
