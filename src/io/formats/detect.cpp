// Tells formats apart by content. The RLE reader gets only what is plainly RLE, because most
// other files would be valid RLE for some different pattern.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/npy.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

/// How much is looked at from the first line that is not a comment. Title lines must fit in it.
constexpr std::size_t sample_size = 4096;
constexpr std::size_t longest_preamble = std::size_t{16} << 20;

constexpr auto input_formats = std::to_array<InputFormat>({
    {"rle", read_rle},
    {"grid", read_grid},
    {"coordinates", read_grid},
    {"life", read_life},
    {"macrocell", read_macrocell},
    {"mcell", read_mcell},
    {"apgcode", read_apgcode},
    {"pbm", read_pbm},
    {"pgm", read_pbm},
    {"png", read_png},
    {"npy", read_npy},
});

struct Signature {
  std::string_view start;
  std::string_view name;
};

constexpr auto foreign_formats = std::to_array<Signature>({
    {"\x1F\x8B", "a gzip file inside another"},
    {"\xFD\x37zXZ", "an xz file"},
    {"PK\x03\x04", "a zip file"},
    {"GIF8", "a GIF image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
});

[[noreturn]] void refuse_format(Input& input, std::string_view what) {
  input.set_binary();
  input.fail({}, "this is " + std::string(what) + ", which cannot be read", ErrorCode::unsupported);
}

/// True of comments, and also of a picture's rows that start with '#'.
bool has_comment_mark(std::string_view line) {
  return line.starts_with('#') || line.starts_with('!');
}

class NonEmptyLines {
 public:
  explicit NonEmptyLines(std::string_view text) : rest_(text) {}

  /// Without its indentation or markup, or empty at the end.
  std::string_view next() {
    while (!rest_.empty()) {
      const std::string_view line = without_markup(trim_start(take_line(rest_)));
      if (!line.empty()) return line;
    }
    return {};
  }

  std::string_view next_after_comments() {
    std::string_view line = next();
    while (has_comment_mark(line)) line = next();
    return line;
  }

 private:
  std::string_view rest_;
};

/// The comments at the start of the file, and a sample of what follows them.
std::string_view look_past_comments(Input& input) {
  for (std::size_t size = 2 * sample_size;; size *= 2) {
    const std::string_view text = input.look_ahead(size).substr(0, size);
    const std::string_view line = NonEmptyLines(text).next_after_comments();
    const std::size_t start = line.empty() ? text.size() : line.data() - text.data();
    if (text.size() < size || start + sample_size <= size || size == longest_preamble) {
      return text.substr(0, start + sample_size);
    }
  }
}

/// The digit of a Netpbm magic number, unless the line is a title such as "P4 oscillator".
std::optional<char> netpbm_kind(std::string_view line) {
  if (line.size() < 2 || to_lower(line[0]) != 'p' || line[1] < '1' || line[1] > '7') return {};
  const std::string_view rest = trim_start(line.substr(2));
  const bool width_follows = !rest.empty() && is_blank(line[2]) && is_digit(rest.front());
  if (rest.empty() || rest.front() == '#' || width_follows) return line[1];
  return {};
}

template <class Predicate>
bool any_line(std::string_view text, Predicate holds) {
  NonEmptyLines lines(text);
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    if (holds(line)) return true;
  }
  return false;
}

bool is_macrocell(std::string_view text) {
  NonEmptyLines lines(text);
  std::string_view line = lines.next_after_comments();
  while (!is_macrocell_header(line) && !is_rle_header(line) && !is_rle_data(line) &&
         is_title(line)) {
    line = lines.next_after_comments();
  }
  return is_macrocell_header(line);
}

/// Whether RLE starts at `body`, the first line of `text` that is no comment, or has a header.
bool is_rle(std::string_view text, std::string_view body) {
  const auto is_pasted_header = [&](std::string_view line) {
    return find_pasted_rle_header(line) && has_any_of(text.substr(line.data() - text.data()), "$!");
  };
  return is_rle_data(body) || any_line(text, is_rle_header) || any_line(text, is_pasted_header);
}

/// Tells the text formats apart by their headers, or else by the first line that is neither a
/// comment nor a title.
Reader detect_text_reader(Input& input, std::string_view text) {
  if (any_line(text, [](std::string_view line) { return starts_in_any_case(line, "#MCell"); }) &&
      !any_line(text, is_rle_header)) {
    return read_mcell;
  }
  if (is_macrocell(text)) return read_macrocell;
  NonEmptyLines lines(text);
  std::string_view body = lines.next_after_comments();
  if (is_rle(text, body)) return read_rle;
  if (text.find('\0') != std::string_view::npos) refuse_format(input, "a binary file");

  bool has_code = false;
  for (; !is_rle_data(body); body = lines.next_after_comments()) {
    const bool is_code = is_apgcode(first_word(body));
    if (!is_code && !is_title(body)) break;
    has_code = has_code || is_code;
  }
  if (is_rle_data(body)) return read_rle;
  if (any_line(text, is_life_header) || any_line(text, is_life_block)) return read_life;
  // A code above a picture is its title, and the picture's rows may all start with '#'.
  const auto is_row = [](std::string_view line) {
    return has_only(line, "#. \t") && has_any_of(line, ".");
  };
  return has_code && body.empty() && !any_line(text, is_row) ? read_apgcode : read_grid;
}

/// The reader for a file that starts with a magic number, or none.
Reader detect_by_magic(Input& input) {
  if (input.look_ahead(npy_magic.size()).starts_with(npy_magic)) return read_npy;
  if (input.look_ahead(4).starts_with("\x89PNG")) return read_png;
  std::string_view text = input.look_ahead(sample_size).substr(0, sample_size);
  std::string_view first;
  while (first.empty() && !text.empty()) first = trim_start(take_line(text));
  for (const Signature& format : foreign_formats) {
    if (starts_in_any_case(first, format.start)) refuse_format(input, format.name);
  }
  const std::optional<char> kind = netpbm_kind(first);
  if (!kind) return nullptr;
  if (*kind == '3' || *kind > '5') refuse_format(input, "a colour Netpbm image");
  return read_pbm;
}

}  // namespace

const InputFormat& input_format_named(std::string_view name) {
  std::string known;
  for (const InputFormat& format : input_formats) {
    if (equal_in_any_case(name, format.name)) return format;
    if (!known.empty()) known += &format == &input_formats.back() ? " or " : ", ";
    known += format.name;
  }
  throw Error(ErrorCode::invalid_argument,
              "the input format must be " + known + ", not " + quote(name));
}

Reader choose_reader(Input& input, const Interpretation& interpretation) {
  const auto refuse = [&](const std::string& cause) {
    input.set_binary();
    input.fail({}, cause, ErrorCode::invalid_argument);
  };
  const std::optional<std::string> format = interpretation.input_format();
  Reader reader = detect_by_magic(input);
  if (reader == nullptr) {
    const std::string_view text = look_past_comments(input);
    if (NonEmptyLines(text).next().empty()) input.fail("the file is empty");
    if (format) {
      reader = input_format_named(*format).read;
    } else {
      reader = interpretation.live_symbols() && !any_line(text, is_rle_header)
                   ? read_grid
                   : detect_text_reader(input, text);
    }
    if (reader == read_pbm || reader == read_png || reader == read_npy) reader = nullptr;
  }
  if (format && reader != input_format_named(*format).read) {
    refuse("the file is not in the input format " + *format);
  }
  if (interpretation.live_symbols() && (reader != read_grid || format == "coordinates")) {
    refuse("--live-symbols applies only to a grid of cells");
  }
  const bool is_image = reader == read_pbm || reader == read_png;
  if (!is_image &&
      (interpretation.invert().value_or(false) || interpretation.cell_pixels().value_or(1) != 1)) {
    refuse("--invert and --cell-pixels apply only to a PBM, PGM or PNG image");
  }
  return reader;
}

}  // namespace lanelife::io
