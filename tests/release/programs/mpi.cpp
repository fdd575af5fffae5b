// Uses all of <lanelife/mpi.hpp>, on two ranks.
#include <lanelife/mpi.hpp>

#include "print.hpp"

using namespace lanelife;

int main(int argc, char** argv) {
  int granted = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
  {
    const mpi::Options options{"portable", 1, 1 << 28, false};
    mpi::Universe first(MPI_COMM_WORLD, {.rule = Rule::parse("B36/S23"), .bounds = {{70, 40}}});
    first.fill_soup({.seed = 4});
    first.step(20);
    first.save("split.pbm");
    mpi::Universe world = mpi::Universe::load(MPI_COMM_WORLD, "split.pbm", {}, options);
    const auto done = world.step(30);
    const auto alive = world.population();
    const auto box = world.bounding_box();
    if (world.first_row() == 0) {
      print("world", done, world.generation(), alive, box, ConstBoardView(*world.band()),
            to_string(RuleString{world.rule(), world.bounds()}), world.kernel(), world.threads());
    }
  }
  MPI_Finalize();
}
