// Tells formats apart by content. The RLE reader gets only what is plainly RLE, because most
// other files would be valid RLE for some different pattern.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "io/formats/formats.hpp"
#include "io/formats/npy.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

/// How much is looked at from the first line that is not a comment. Title lines must fit in it.
constexpr std::size_t sample_size = 4096;
constexpr std::size_t longest_preamble = std::size_t{16} << 20;

struct Signature {
  std::string_view start;
  std::string_view name;
  bool binary = true;
};

constexpr auto foreign_formats = std::to_array<Signature>({
    {"\x1F\x8B", "a gzip file inside another"},
    {"\xFD\x37zXZ", "an xz file"},
    {"PK\x03\x04", "a zip file"},
    {"GIF8", "a GIF image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"#MCell", "an MCell file", false},
});

[[noreturn]] void refuse_format(Input& input, Location where, std::string_view what, bool binary) {
  if (binary) input.set_binary();
  input.fail(where, "this is " + std::string(what) + ", which cannot be read",
             ErrorCode::unsupported);
}

/// True of comments, and also of a picture's rows that start with '#'.
bool has_comment_mark(std::string_view line) {
  return line.starts_with('#') || line.starts_with('!');
}

class NonEmptyLines {
 public:
  explicit NonEmptyLines(std::string_view text) : rest_(text) {}

  /// Without its indentation, or empty at the end.
  std::string_view next() {
    while (!rest_.empty()) {
      const std::string_view indented = take_line(rest_);
      const std::string_view line = trim_start(indented);
      where_ = {++count_, indented.size() - line.size() + 1};
      if (!line.empty()) return line;
    }
    return {};
  }

  std::string_view next_after_comments() {
    std::string_view line = next();
    while (has_comment_mark(line)) line = next();
    return line;
  }

  [[nodiscard]] Location where() const { return where_; }

 private:
  std::string_view rest_;
  std::uint64_t count_ = 0;
  Location where_;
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

/// Tells the text formats apart by the first line that is neither a comment nor a title.
Reader detect_text_reader(const Input& input, std::string_view text) {
  const auto is_code = [](std::string_view line) { return is_apgcode(first_word(line)); };
  NonEmptyLines lines(text);
  std::string_view body = lines.next_after_comments();
  while (!is_rle_data(body) && (is_code(body) || is_title(body))) {
    body = lines.next_after_comments();
  }
  if (is_rle_data(body)) return read_rle;
  if (any_line(text, is_life_header) || any_line(text, is_life_block)) return read_life;

  if (is_coordinate_pair(body)) {
    const auto has_other_numbers = [](std::string_view line) {
      return is_coordinate_pair(line) && !is_picture_row(line);
    };
    if (any_line(text, has_other_numbers)) return read_life;
    input.fail(lines.where(),
               "two columns of 0 and 1 may be coordinates or a picture: "
               "start with \"#Life 1.06\", or remove the separators");
  }
  if (any_line(text, is_picture_row) || body.starts_with('.')) return read_plaintext;
  return any_line(text, is_code) ? read_apgcode : nullptr;
}

}  // namespace

Reader detect_reader(Input& input) {
  if (input.look_ahead(npy_magic.size()).starts_with(npy_magic)) return read_npy;
  if (input.look_ahead(4).starts_with("\x89PNG")) return read_png;
  const std::string_view text = look_past_comments(input);

  NonEmptyLines lines(text);
  const std::string_view first = lines.next();
  const Location start = lines.where();
  if (first.empty()) input.fail("the file is empty");
  for (const Signature& format : foreign_formats) {
    if (starts_in_any_case(first, format.start))
      refuse_format(input, start, format.name, format.binary);
  }
  if (const std::optional<char> kind = netpbm_kind(first)) {
    if (*kind == '1' || *kind == '4') return read_pbm;
    refuse_format(input, start, "a grey or colour Netpbm image", *kind > '4');
  }

  if (is_macrocell(text)) return read_macrocell;

  const std::string_view body = has_comment_mark(first) ? lines.next_after_comments() : first;
  const Location where = body.empty() ? start : lines.where();
  if (is_rle_data(body) || any_line(text, is_rle_header)) return read_rle;
  if (text.find('\0') != std::string_view::npos) refuse_format(input, start, "a binary file", true);
  if (const Reader reader = detect_text_reader(input, text)) return reader;
  if (text.size() == longest_preamble) input.fail("the comments take more than 16 MiB");
  if (body.empty()) input.fail(where, "the file has comments but no pattern");
  input.fail(where, "expected a header or a row of cells, found " + quote(body));
}

}  // namespace lanelife::io
