#pragma once

#include <string>

#include "tools/common/command.hpp"
#include "tools/compare/workload.hpp"

namespace lanelife::compare {

enum class Measure { time, instructions };

struct Report {
  std::string old_name;
  std::string new_name;
  Measure measure;
  double limit;
  Rows rows;  ///< Each has its verdict.
};

std::string markdown(const Report& report);

/// Nothing passes unless something was compared.
cli::ExitStatus exit_status(const Rows& rows);

}  // namespace lanelife::compare
