// Every rank runs every test, so none may leave early: they use EXPECT and never ASSERT.
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>

#include <lanelife/edit.hpp>
#include <lanelife/mpi.hpp>
#include <lanelife/universe.hpp>

namespace lanelife {
namespace {

int rank_in(MPI_Comm communicator) {
  int rank = 0;
  MPI_Comm_rank(communicator, &rank);
  return rank;
}

bool is_last_rank() {
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return rank_in(MPI_COMM_WORLD) == size - 1;
}

void expect_same_as_one_process(MPI_Comm ranks, const Rule& rule, const Bounds& bounds,
                                const SoupOptions& start, const mpi::Options& options = {}) {
  SCOPED_TRACE(to_string(RuleString{rule, bounds}));
  mpi::Universe split(ranks, {.rule = rule, .bounds = bounds}, options);
  split.fill_soup(start);
  Board whole = soup(bounds.size, start);
  Engine engine({.rule = rule, .edges = bounds.edges});
  for (const std::uint64_t generations : {0, 1, 2, 67}) {
    EXPECT_EQ(split.step(generations), generations);
    engine.step(whole, generations);
    if (const std::optional<BoardView> band = split.band()) {
      EXPECT_TRUE(*band == cropped(whole, Box::at({0, split.first_row()}, band->size())));
    }
    EXPECT_EQ(split.population(), population(whole));
  }
  EXPECT_EQ(split.generation(), 70);
  const Universe reference(CellSet(whole, bounds.box().corner()), {.rule = rule, .bounds = bounds});
  EXPECT_EQ(split.bounding_box(), reference.bounding_box());
}

TEST(Mpi, EqualsOneProcessOnUnevenThinAndMissingBands) {
  for (const char* rule : {"B3/S23", "B1357/S1357", "B2-a/S12", "B013/S0124"}) {
    for (const Edges edges : {Edges::torus(), Edges::dead()}) {
      for (const int height : {1, 2, 4, 7, 23, 131, 1009}) {
        expect_same_as_one_process(MPI_COMM_WORLD, Rule::parse(rule), {{131, height}, edges},
                                   {.density = 0.4, .seed = 7});
      }
    }
  }
}

TEST(Mpi, EqualsOneProcessWithThreadsSkippingAndAReferenceStepper) {
  expect_same_as_one_process(MPI_COMM_WORLD, {}, {.size = {4099, 3001}}, {}, {.threads = 2});
  expect_same_as_one_process(MPI_COMM_WORLD, {}, {.size = {4099, 3001}}, {.density = 0.02});
  expect_same_as_one_process(MPI_COMM_WORLD, {}, {.size = {40, 203}}, {}, {.kernel = "table"});
}

TEST(Mpi, KeepsToTheCallersCommunicator) {
  const int parity = rank_in(MPI_COMM_WORLD) % 2;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, parity, 0, &half);
  expect_same_as_one_process(half, {}, {.size = {64, 200 + parity}}, {});
  MPI_Comm_free(&half);
}

TEST(Mpi, OneRankStopsThemAll) {
  mpi::Universe split(MPI_COMM_WORLD, {.bounds = {.size = {64, 64}}});
  const std::uint64_t done =
      split.step(1000, {.on_progress = [](std::uint64_t) { return !is_last_rank(); }});
  EXPECT_LT(done, 64);
  EXPECT_EQ(split.generation(), done);
}

void expect_error(ErrorCode code, const std::string& part, const auto& work) {
  try {
    work();
    ADD_FAILURE() << "no error about " << part;
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code);
    EXPECT_NE(std::string(error.what()).find(part), std::string::npos) << error.what();
  }
}

TEST(Mpi, AnErrorOnOneRankIsThrownOnAll) {
  const io::Pattern empty{.bounds = {.size = {64, 64}}};
  expect_error(ErrorCode::memory_limit, "band with its halos", [&] {
    const mpi::Universe split(MPI_COMM_WORLD, empty, {.max_memory = is_last_rank() ? 8U : 0U});
  });
  expect_error(ErrorCode::io, "gave up", [&] {
    mpi::Universe(MPI_COMM_WORLD, empty).step(100, {.on_progress = [](std::uint64_t) {
                                                if (is_last_rank())
                                                  throw Error(ErrorCode::io, "gave up");
                                                return true;
                                              }});
  });
}

TEST(Mpi, ARankThatCannotStepStillSendsItsHalos) {
  // The band fits the limit, but the byte for each cell that this stepper needs does not.
  const mpi::Options tight{.kernel = "scalar", .max_memory = 200'000};
  mpi::Universe split(MPI_COMM_WORLD, {.bounds = {.size = {1024, 1024}}},
                      is_last_rank() ? tight : mpi::Options{});
  expect_error(ErrorCode::memory_limit, "stepping", [&] { split.step(100); });
}

}  // namespace
}  // namespace lanelife

int main(int argc, char** argv) {
  int thread_support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  MPI_Finalize();
  return status;
}
