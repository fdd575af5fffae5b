#pragma once

#include <string>
#include <vector>

#include "bench/result.hpp"

namespace lanelife::bench {

std::string describe(const Machine& machine);

/// Markdown tables with their columns lined up, so that they also read well in a terminal.
class Tables {
 public:
  /// The text to append: a row, after a heading if it starts a section.
  std::string add(const Result& result);

 private:
  std::vector<Result> earlier_;
};

}  // namespace lanelife::bench
