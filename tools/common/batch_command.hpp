// The `batch` command, in one process or on many: from its options to a job, and then its summary.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "jobs/batch_output.hpp"
#include "tools/common/command.hpp"
#include "tools/common/input_arguments.hpp"

namespace lanelife::cli {

struct BatchArguments {
  InputArguments input;  ///< Its `rule` is unused.
  std::vector<RuleString> rules;
  std::optional<std::filesystem::path> rules_file;
  std::optional<std::uint64_t> count;
  std::optional<std::uint64_t> steps;
  bool settle = false;
  std::optional<std::uint64_t> max_steps;
  jobs::BatchOutputs outputs;
  std::optional<std::string> output_format;
  bool json = false;
};

std::vector<Option> batch_options(BatchArguments& arguments);

/// Throws for options that are missing or do not go together. It opens no file.
void check_together(const BatchArguments& arguments);

void warn_of_losses(const BatchArguments& arguments, const jobs::BatchJob& job);

/// Lets a signal stop the batch, so that no unfinished file stays behind. If a reader could hold up
/// an output, a signal ends the program at once instead.
void prepare_for_interrupts(const BatchArguments& arguments);

/// Opens the input, and checks it against the arguments. They must have passed check_together().
std::unique_ptr<jobs::BatchRunner> open_batch(const BatchArguments& arguments);

/// Commits the files, prints a table or with --json one object, and reports any boards that did not
/// settle.
ExitStatus finish_batch(jobs::BatchWriter& writer, const BatchArguments& arguments,
                        const jobs::BatchRunner& runner);

}  // namespace lanelife::cli
