#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/common/command.hpp"

namespace lanelife::compare {

struct Arguments {
  std::string old_name;
  std::string new_name;
  std::vector<std::string> kernels;
  std::optional<double> tolerance;  ///< In per cent.
  std::optional<double> budget;     ///< In seconds.
  bool instructions = false;
  bool record = false;
};

/// Compares the sides and prints the table, or records a baseline.
cli::ExitStatus run_gate(const Arguments& arguments);

}  // namespace lanelife::compare
