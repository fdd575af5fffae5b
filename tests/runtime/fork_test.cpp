#include <sys/wait.h>
#include <unistd.h>

#include "support/boards.hpp"

namespace lanelife::test {
namespace {

/// The wait status of a child that exits with 0 if `work` returns true. A hang ends in SIGALRM.
int status_of_child(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(work() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST(Fork, AChildUsesAndDestroysItsParentsThreadedEngines) {
  const Board start = soup({4096, 4096});
  const Board expected = stepped(start, 2);
  Board board = start;
  Batch batch({32, 32}, 2048);
  std::optional<Engine> engine(EngineOptions{.threads = 2});
  std::optional<BatchEngine> batches(EngineOptions{.threads = 2});
  std::optional<Universe> universe(std::in_place, CellSet(start, {-2048, -2048}),
                                   UniverseOptions{.bounds = {start.size()}, .threads = 2});
  engine->step(board);
  batches->step(batch, 20);
  universe->step();

  const auto destroy = [&] {
    engine.reset();
    batches.reset();
    universe.reset();
    return true;
  };
  const auto step_on = [&] {
    engine->step(board);
    universe->step();
    return batches->step(batch, 20) && board == expected &&
           universe->population() == population(expected);
  };
  EXPECT_EQ(status_of_child(destroy), 0);
  EXPECT_EQ(status_of_child([&] { return step_on() && destroy(); }), 0);
  EXPECT_TRUE(step_on());
}

}  // namespace
}  // namespace lanelife::test
