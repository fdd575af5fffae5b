#include <optional>
#include <sstream>
#include <system_error>

#include <lanelife/io.hpp>

#include "bench/stepper.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

/// bgolly prints "seconds generation" once it has loaded the file, and again after each step.
double stepping_seconds(const std::string& output) {
  std::vector<double> stamps;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (double seconds = 0; std::istringstream(line) >> seconds) stamps.push_back(seconds);
  }
  if (stamps.size() < 2) throw std::runtime_error("bgolly printed no times");
  return stamps.back() - stamps.front();
}

class GollyStepper : public Stepper {
 public:
  explicit GollyStepper(const Workload& work)
      : bounds_{work.size, work.edges}, generations_(work.generations * work.calls()) {}

  void load(const Fill& fill) override {
    Board start(bounds_.size);
    fill(start);
    io::save(input_, {.cells = CellSet(start, bounds_.box().corner()), .bounds = bounds_});
  }

  double run() override {
    process::Outcome outcome;
    try {
      outcome =
          temporary_.run({"bgolly", "--benchmark", "--quiet", "--stepsize", "1", "--generation",
                          std::to_string(generations_), "--output", output_, input_});
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::no_such_file_or_directory) throw;
      throw Skipped("bgolly is not installed");
    }
    if (outcome.status != 0) {
      throw std::runtime_error("bgolly exited with status " + std::to_string(outcome.status));
    }
    return stepping_seconds(outcome.out);
  }

  // bgolly writes no position, so this relies on a soup's reaching all four sides of its board.
  ConstBoardView cells() override {
    return result_.emplace(io::load(output_).cells.to_board(bounds_.box()));
  }

 private:
  Bounds bounds_;
  std::int64_t generations_;
  process::TemporaryFolder temporary_;
  std::filesystem::path input_ = temporary_.path() / "start.rle";
  std::filesystem::path output_ = temporary_.path() / "end.rle";
  std::optional<Board> result_;
};

}  // namespace

Subject golly_subject() {
  return {.name = "bgolly",
          .make = [](const Workload& work) { return std::make_unique<GollyStepper>(work); }};
}

}  // namespace lanelife::bench
