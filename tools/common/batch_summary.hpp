// What a batch prints when it is done.
#pragma once

#include "tools/common/batch_arguments.hpp"

namespace lanelife::cli {

/// Prints a table, or with --json one object, and reports any boards that did not settle.
ExitStatus print_summary(const jobs::BatchTotals& totals, const BatchArguments& arguments,
                         const jobs::BatchRunner& runner);

}  // namespace lanelife::cli
