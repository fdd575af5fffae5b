// What `batch` is asked to do: its options, and the checked job that they describe.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/bounds.hpp>

#include "tools/cli/world.hpp"
#include "tools/common/command.hpp"

namespace lanelife::cli {

struct BatchArguments {
  WorldArguments world;  ///< Its `rule` is unused.
  std::vector<RuleString> rules;
  std::optional<std::uint64_t> count;
  std::optional<std::uint64_t> steps;
  bool settle = false;
  std::optional<std::uint64_t> max_steps;
  std::optional<std::filesystem::path> csv;
  std::optional<std::filesystem::path> npy;
  bool pairs = false;
  bool json = false;
};

std::vector<Option> batch_options(BatchArguments& arguments);

/// Throws for options that are missing or do not go together. It opens no file.
void check_together(const BatchArguments& arguments);

struct BatchRule {
  Rule rule;
  Edges edges;
  std::string name;  ///< With a suffix unless the edges are those of a plain torus.
};

/// The boards in a file.
struct ArrayShape {
  std::uint64_t count = 0;
  Size size;
};

/// Runs each of the boards from `first` under each rule. Results go by board, then by rule.
struct BatchJob {
  Size size;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::vector<BatchRule> rules;
  bool settle = false;
  std::uint64_t steps = 0;  ///< The limit, when settling.
};

/// `array` is absent for soups.
BatchJob plan_batch(const BatchArguments& arguments, const std::optional<ArrayShape>& array);

}  // namespace lanelife::cli
