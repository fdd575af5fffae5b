// A libFuzzer target for each reader, chosen by --reader=NAME. Whatever the bytes, a reader must
// throw an Error of one printable line, or give a pattern that survives being saved.
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>
#include <string>
#include <utility>

#include <lanelife/io.hpp>

#include "io/formats/formats.hpp"
#include "io/stream/gzip.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

constexpr std::uint64_t max_memory = 128 << 10;

const std::map<std::string, Reader> readers = {
    {"rle", read_rle},   {"cells", read_plaintext},
    {"life", read_life}, {"apgcode", read_apgcode},
    {"pbm", read_pbm},   {"png", read_png},
    {"npy", read_npy},   {"macrocell", read_macrocell},
};

std::string target;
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

bool is_for_target(std::string_view file) {
  if (target == "any") return true;
  const auto source = [&](std::span<char> bytes) {
    const std::size_t count = file.copy(bytes.data(), bytes.size());
    file.remove_prefix(count);
    return count;
  };
  Input input(source, "in", {});
  if (target == "gzip") return is_gzip(input);
  try {
    return detect_reader(input) == readers.at(target);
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

void try_file(std::string file) {
  ++tried;
  if (target == "png") mend_chunk_checksums(file);
  std::istringstream stream(file);
  Pattern pattern;
  try {
    pattern = read(stream, "in", {.max_memory = max_memory, .on_warning = require_printable});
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
  if (target != "any" && target != "gzip" && !readers.contains(target)) {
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
