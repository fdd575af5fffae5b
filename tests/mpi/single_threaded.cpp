// Preloaded into a program, this makes MPI grant no more than MPI_THREAD_SINGLE.
#include <mpi.h>

int MPI_Init_thread(int* argc, char*** argv, int /*required*/, int* provided) {
  return PMPI_Init_thread(argc, argv, MPI_THREAD_SINGLE, provided);
}
