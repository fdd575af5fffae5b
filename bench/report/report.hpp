// Results for people to read: Markdown tables and a chart.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/result.hpp"

namespace lanelife::bench {

/// Reads what --benchmark_out wrote. Throws if the file is anything else.
Results load_results(const std::filesystem::path& path);

/// The lines that go before the tables.
std::string describe(const Machine& machine);

/// Markdown tables with their columns lined up, so that they also read well in a terminal.
class Tables {
 public:
  /// The text to append: a row, after a heading if it starts a section.
  std::string add(const Result& result);

 private:
  std::vector<Result> earlier_;
};

/// An SVG of rate against board size, with each kernel's gate limit. Throws if there is nothing to
/// draw.
std::string chart(const Results& results);

}  // namespace lanelife::bench
