#pragma once

#include <span>

#include "verify/cases/generator.hpp"

namespace lanelife::verify {

/// Every family of cases, the quick ones first. Each gets the next seed in turn, so a new one goes
/// last, or a seed would no longer give the cases that it gave.
std::span<const Family> all_families();

Capabilities engine_capabilities();
Capabilities plugin_capabilities(const Plugin& plugin);

/// Cases whose setup asks for a batch.
CaseSpecs boards_in_batches(RandomChoices& choose);

/// Cases that step nothing, but count, compare, combine and convert.
CaseSpecs whole_board_operations(RandomChoices& choose);

/// Boards on which the engine skips most patches. One that is skipped for too long, while activity
/// enters it, shows as wrong cells.
CaseSpecs sparse_boards(RandomChoices& choose);

/// The plane and tubes, gliders that escape and some that are caught, and edits between calls.
CaseSpecs endless_and_edited_worlds(RandomChoices& choose);

/// Only a plugin gets these.
CaseSpecs calls_in_a_row(RandomChoices& choose);
CaseSpecs long_calls(RandomChoices& choose);
CaseSpecs larger_boards(RandomChoices& choose);

}  // namespace lanelife::verify
