// What console.cpp needs of each family of systems, beside the functions on interrupts.
#pragma once

#include <string_view>

namespace lanelife::cli {

enum class Stream { output = 1, error = 2 };

/// The family's share of start_program().
void prepare_streams_and_arguments(int& argc, char**& argv);

/// Removes from `text` what the reader takes in a tenth of a second. Windows cannot give up so, and
/// waits for the reader to take some. Returns errno, or 0.
int write_some(Stream stream, std::string_view& text);

bool is_terminal(Stream stream);

}  // namespace lanelife::cli
