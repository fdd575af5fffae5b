// Each format's reader and writer. A new format needs a file, a row in io.cpp and a clause in
// detect.cpp.
#pragma once

#include <string_view>

#include <lanelife/io.hpp>

#include "io/draft.hpp"
#include "io/input.hpp"
#include "io/output.hpp"

namespace lanelife::io {

using Reader = Draft (*)(Input&, const ReadOptions&);

/// Looks ahead without passing anything. Throws for other files, naming their format if it can.
Reader detect_reader(Input& input);

/// Each takes a line without its indentation.
bool is_rle_header(std::string_view line);
bool is_rle_data(std::string_view line);
bool is_life_header(std::string_view line);
bool is_macrocell_header(std::string_view line);
bool is_life_block(std::string_view line);
bool is_coordinate_pair(std::string_view line);
bool is_picture_row(std::string_view line);
/// Words, which cannot be a row of cells in strange symbols or with a slip in it.
bool is_title(std::string_view line);

bool is_apgcode(std::string_view word);

Draft read_rle(Input& input, const ReadOptions& options);
void write_rle(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_cells(Input& input, const ReadOptions& options);
void write_cells(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_life(Input& input, const ReadOptions& options);
void write_life_106(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_apgcode(Input& input, const ReadOptions& options);

Draft read_pbm(Input& input, const ReadOptions& options);
void write_pbm(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_npy(Input& input, const ReadOptions& options);
void write_npy(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_macrocell(Input& input, const ReadOptions& options);
void write_macrocell(Output& output, const Pattern& pattern, const WriteOptions& options);

Draft read_png(Input& input, const ReadOptions& options);
void write_png(Output& output, const Pattern& pattern, const WriteOptions& options);

}  // namespace lanelife::io
