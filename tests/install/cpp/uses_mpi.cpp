#include <lanelife/mpi.hpp>
// That comes first, to show that it needs no other header.
#include <iostream>

int main(int argc, char** argv) {
  int thread_support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  {
    lanelife::mpi::Universe universe(MPI_COMM_WORLD, {.bounds = {.size = {64, 64}}});
    universe.fill_soup();
    universe.step(100);
    std::cout << universe.population() << '\n';
  }
  MPI_Finalize();
}
