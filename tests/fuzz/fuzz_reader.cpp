// A libFuzzer target for each reader, chosen by --reader=NAME. Whatever the bytes, a reader must
// throw an Error of one printable line, or give a pattern or rules that survive being saved.
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <lanelife/io.hpp>

#include "io/formats/formats.hpp"
#include "io/stream/gzip.hpp"
#include "io/stream/text.hpp"
#include "jobs/rules_file.hpp"

namespace lanelife::io {
namespace {

constexpr std::uint64_t max_memory = 128 << 10;

std::string target;
Reader target_reader = nullptr;
std::uint64_t tried = 0;
std::uint64_t accepted = 0;

void require(bool holds, const std::string& fault) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

void require_printable(const std::string& text) {
  require(printable(text + ".") == text + ".", "not one printable line: " + printable(text));
}

/// "rule" is a rule string, and "rules" a file of them.
bool is_for_rules() { return target == "rule" || target == "rules"; }

bool is_for_target(std::string_view file) {
  if (target == "any" || is_for_rules()) return true;
  Input input(from_memory(file), "in", {});
  if (target == "gzip") return is_gzip(input);
  try {
    return choose_reader(input, {}) == target_reader;
  } catch (const Error&) {
    return false;
  }
}

/// Or hardly any change to a PNG would get past libpng.
void mend_chunk_checksums(std::string& file) {
  auto* const bytes = reinterpret_cast<Bytef*>(file.data());
  for (std::size_t start = 8; start + 12 <= file.size();) {
    std::size_t length = 0;
    for (int i = 0; i < 4; ++i) length = length << 8 | bytes[start + i];
    if (length > file.size() - start - 12) return;
    const uLong sum = crc32_z(0, bytes + start + 4, length + 4);
    start += length + 12;
    for (int i = 0; i < 4; ++i) bytes[start - 1 - i] = static_cast<Bytef>(sum >> 8 * i);
  }
}

void require_round_trip(const Pattern& pattern, Format format) {
  std::stringstream file;
  try {
    write(file, pattern, format, {.max_memory = max_memory});
  } catch (const Error& error) {
    const Size size = pattern.cells.bounding_box().value_or(Box{}).size();
    const bool too_long = std::max(size.width, size.height) > max_coordinate + 1;
    if (too_long || error.code() == ErrorCode::memory_limit) return;
    throw;
  }
  const Pattern again = read(file, "saved");
  require(again.cells == pattern.cells && again.rule == pattern.rule &&
              again.bounds == pattern.bounds && again.generation == pattern.generation,
          "changed by saving as:\n" + file.str());
}

/// The file's length picks the choices, so that an input that fails does so again.
Interpretation choices_for(const std::string& file) {
  Interpretation choices;
  const std::size_t turn = file.size() % 8;
  if (target == "pbm" || target == "png") {
    if (turn % 4 == 1) choices.set_invert(true);
    if (turn >= 5) choices.set_cell_pixels(static_cast<std::int64_t>(turn) - 3);
  } else if (target == "grid") {
    if (turn == 0 || turn == 1) choices.set_live_symbols(turn == 0 ? "X#" : "\u25880");
    if (turn == 2 || turn == 3) choices.set_input_format(turn == 2 ? "grid" : "coordinates");
  } else if (target == "any" && turn == 0) {
    constexpr std::array names = {"rle", "grid", "life", "macrocell", "mcell", "apgcode", "pbm"};
    choices.set_input_format(names.at(file.size() / 8 % names.size()));
  }
  return choices;
}

void try_rules(const std::string& text) {
  std::vector<RuleString> rules;
  try {
    rules = target == "rule" ? std::vector{RuleString::parse(text)}
                             : jobs::read_rules(from_memory(text), "in");
  } catch (const Error& error) {
    require_printable(error.what());
    return;
  }
  ++accepted;
  // Spelling is slow, and every line of a file goes through the same parser.
  const RuleString& rule = rules.back();
  const RuleString again = RuleString::parse(to_string(rule));
  require(
      again.rule == rule.rule && again.bounds.value_or(Bounds{}) == rule.bounds.value_or(Bounds{}),
      "changed by spelling as " + to_string(rule));
}

void try_file(std::string file) {
  ++tried;
  if (is_for_rules()) return try_rules(file);
  if (target == "png") mend_chunk_checksums(file);
  std::istringstream stream(file);
  Pattern pattern;
  try {
    pattern = read(stream, "in", {.max_memory = max_memory, .on_warning = require_printable},
                   choices_for(file));
  } catch (const Error& error) {
    require_printable(error.what());
    return;
  }
  ++accepted;
  require_printable(pattern.name + pattern.author);
  for (const std::string& comment : pattern.comments) require_printable(comment);
  if (pattern.cells.population() > 2000) return;  // The time is better spent on other inputs.
  for (const Format format : {Format::rle, Format::macrocell}) require_round_trip(pattern, format);
}

void report() {
  const std::string counts =
      std::to_string(tried) + " inputs, of which " + std::to_string(accepted) + " were read";
  std::fprintf(stderr, "%s\n", counts.c_str());
}

}  // namespace
}  // namespace lanelife::io

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names them.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace lanelife::io;  // NOLINT(google-build-using-namespace)
  constexpr std::string_view flag = "--reader=";
  for (const std::string_view argument : std::span(*arguments, *count)) {
    if (argument.starts_with(flag)) target = argument.substr(flag.size());
  }
  try {
    if (target != "any" && target != "gzip" && !is_for_rules()) {
      target_reader = input_format_named(target).read;
    }
  } catch (const lanelife::Error&) {
    std::fputs("--reader=NAME must name a reader in tests/fuzz/run\n", stderr);
    std::exit(2);
  }
  return std::atexit(report);
}

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

/// Takes back a change that gives another format, or the corpus would drift to other readers.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned /*seed*/) {
  const std::string original(bytes, size);
  for (int attempt = 0; attempt < 20; ++attempt) {
    const std::size_t changed = LLVMFuzzerMutate(bytes, size, room);
    if (lanelife::io::is_for_target({bytes, changed})) return changed;
    original.copy(bytes, size);
  }
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  lanelife::io::try_file({bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
