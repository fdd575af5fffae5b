// Each format's reader and writer. A new format needs a file in this folder, a row and a clause in
// detect.cpp if it is read, and a value of Format and a row in ../io.cpp if it is written.
// ../losses.cpp lists what it cannot hold, and the help of --output names its extension.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <lanelife/io.hpp>

#include "io/parsed_pattern.hpp"
#include "io/stream/input.hpp"
#include "io/stream/output.hpp"

namespace lanelife::io {

using Reader = ParsedPattern (*)(Input&, const ReadSettings&);

struct InputFormat {
  std::string_view name;
  Reader read;
};

/// Throws for an unknown name.
const InputFormat& input_format_named(std::string_view name);

/// The reader that was asked for, or else the one that the content calls for. Consumes nothing.
/// Throws for an unsupported file, naming its format if it can.
Reader choose_reader(Input& input, const Interpretation& interpretation);

/// What kind of line this is. Each takes the line without its indentation.
bool is_rle_header(std::string_view line);
bool is_rle_data(std::string_view line);
bool is_life_header(std::string_view line);
bool is_macrocell_header(std::string_view line);
bool is_life_block(std::string_view line);
/// Whether a line is prose, and so cannot be a row of cells with a typo or in unknown symbols.
bool is_title(std::string_view line);

/// Where a whole header starts in a line with words before it, such as "Code: Select all".
std::optional<std::size_t> find_pasted_rle_header(std::string_view line);

bool is_apgcode(std::string_view word);

ParsedPattern read_rle(Input& input, const ReadSettings& options);
void write_rle(Output& output, const Pattern& pattern, const WriteOptions& options);

/// Pictures, tables and lists of coordinates.
ParsedPattern read_grid(Input& input, const ReadSettings& options);
void write_plaintext(Output& output, const Pattern& pattern, const WriteOptions& options);

ParsedPattern read_life(Input& input, const ReadSettings& options);
void write_life_106(Output& output, const Pattern& pattern, const WriteOptions& options);

ParsedPattern read_mcell(Input& input, const ReadSettings& options);

ParsedPattern read_apgcode(Input& input, const ReadSettings& options);

ParsedPattern read_pbm(Input& input, const ReadSettings& options);
void write_pbm(Output& output, const Pattern& pattern, const WriteOptions& options);

ParsedPattern read_npy(Input& input, const ReadSettings& options);
void write_npy(Output& output, const Pattern& pattern, const WriteOptions& options);

ParsedPattern read_macrocell(Input& input, const ReadSettings& options);
void write_macrocell(Output& output, const Pattern& pattern, const WriteOptions& options);

ParsedPattern read_png(Input& input, const ReadSettings& options);
void write_png(Output& output, const Pattern& pattern, const WriteOptions& options);

}  // namespace lanelife::io
