// Each format's reader and writer. A new format needs a file, a row in io.cpp and a clause in
// detect.cpp.
#pragma once

#include <string_view>

#include <lanelife/io.hpp>

#include "io/draft.hpp"
#include "io/input.hpp"
#include "io/output.hpp"

namespace lanelife::io {

/// Looks ahead without passing anything. Throws for other files, naming their format if it can.
Format detect_format(Input& input);

/// Both take a line without its indentation.
bool is_rle_header(std::string_view line);
bool is_rle_data(std::string_view line);

Draft read_rle(Input& input, const ReadOptions& options);
void write_rle(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_pbm(Input& input, const ReadOptions& options);
void write_pbm(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_npy(Input& input, const ReadOptions& options);
void write_npy(Output& output, const Pattern& pattern, const WriteOptions& options);

}  // namespace lanelife::io
