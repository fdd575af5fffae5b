// What a batch prints when it is done.
#pragma once

#include "tools/common/batch_arguments.hpp"

namespace lanelife::cli {

/// Commits the files, prints a table or with --json one object, and reports any boards that did not
/// settle.
ExitStatus finish_batch(jobs::BatchWriter& writer, const BatchArguments& arguments,
                        const jobs::BatchRunner& runner);

}  // namespace lanelife::cli
