// The rate of every kernel that can run here, on a fresh soup.
#include <benchmark/benchmark.h>

#include <string>

#include <lanelife/lanelife.hpp>

namespace {

constexpr lanelife::Size size{1024, 1024};
constexpr int generations = 16;

void step_soup(benchmark::State& state, const std::string& kernel) {
  const lanelife::Board start = lanelife::soup(size);
  lanelife::Board expected = start;
  lanelife::Engine({.kernel = "scalar"}).step(expected, generations);

  lanelife::Engine engine({.kernel = kernel});
  lanelife::Board board = start;
  while (state.KeepRunning()) {
    state.PauseTiming();
    board = start;
    state.ResumeTiming();
    engine.step(board, generations);
  }
  if (board != expected) return state.SkipWithError("the result differs from scalar's");
  state.counters["cell_updates"] = {static_cast<double>(size.width * size.height * generations),
                                    benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const lanelife::KernelInfo& kernel : lanelife::kernels()) {
    if (!kernel.supported) continue;
    const std::string name(kernel.name);
    benchmark::RegisterBenchmark((name + "/1024x1024").c_str(), step_soup, name);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
