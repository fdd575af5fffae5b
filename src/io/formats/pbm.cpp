// Netpbm's bitmaps, in which 1 is alive, and its greymaps P2 and P5, in which a sample above half
// of the maximum is. P1 and P2 spell the cells in digits, and P4 packs them:
//
//   P4
//   #lanelife Rule=B3/S23:T8,8 Pos=-4,-4 Gen=4
//   8 8
//   <rows, each padded to whole bytes, with the leftmost cell in a byte's highest bit>
#include "io/formats/pbm.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <lanelife/edit.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/image.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr std::string_view state_tag = "#lanelife";

/// Turns eight bytes of P4 into a word of a board, and back.
constexpr std::uint64_t reverse_bits_in_bytes(std::uint64_t word) {
  word = bits::little_endian(word);
  word = (word & 0xF0F0F0F0F0F0F0F0) >> 4 | (word & 0x0F0F0F0F0F0F0F0F) << 4;
  word = (word & 0xCCCCCCCCCCCCCCCC) >> 2 | (word & 0x3333333333333333) << 2;
  return (word & 0xAAAAAAAAAAAAAAAA) >> 1 | (word & 0x5555555555555555) << 1;
}

void read_pbm_comment(Input& input, ParsedPattern& parsed) {
  Fields fields(input);
  if (has_tag(fields.line(), state_tag)) {
    read_state(fields, parsed, input);
  } else {
    keep_comment(fields.line(), parsed, input);
  }
}

void skip_space_and_comments(Input& input, ParsedPattern& parsed) {
  for (input.skip_space(); input.peek() == '#'; input.skip_space()) read_pbm_comment(input, parsed);
}

std::int64_t read_decimal(Input& input, const char* what, std::int64_t most) {
  const Location start = input.location();
  std::int64_t number = 0;
  for (; is_digit(input.peek()); input.skip()) {
    const int digit = input.peek() - '0';
    if (digit > most || number > (most - digit) / 10) {
      input.fail(start, std::string(what) + " is too large");
    }
    number = number * 10 + digit;
  }
  return number;
}

std::int64_t read_header_number(Input& input, ParsedPattern& parsed, const char* what,
                                std::int64_t most = max_coordinate) {
  skip_space_and_comments(input, parsed);
  const Location start = input.location();
  const std::int64_t number = read_decimal(input, what, most);
  if (!is_space(input.peek()) && input.peek() != '#') {
    input.fail("expected " + std::string(what) + " and a space, found " +
               describe_byte(input.peek()));
  }
  if (number == 0) input.fail(start, std::string(what) + " is 0");
  return number;
}

bool starts_image(std::string_view text) {
  return text.size() >= 2 && text[0] == 'P' && has_any_of(text.substr(1, 1), "1245");
}

/// Netpbm ends the header with one byte, so an LF after a CR starts the raster. Programs on Windows
/// write CRLF all the same, and the file's length tells which it is.
bool raster_starts_with_lf(Input& input, std::uint64_t raster_bytes, std::uint64_t max_memory) {
  input.at({}, [&] { runtime::require_memory(raster_bytes, max_memory, "the image's raster"); });
  const std::string_view ahead = input.look_ahead(runtime::saturating_sum(raster_bytes, 4));
  if (ahead.size() - 1 <= raster_bytes) return true;
  const std::string_view after = ahead.substr(1 + raster_bytes);
  if (after != "\n" && after != "\r") return starts_image(after);
  input.warn(input.location(), "the header may end in CR or CRLF; the LF was read as pixels");
  return true;
}

struct NetpbmHeader {
  ParsedPattern parsed{.is_image = true};
  bool binary = false;
  std::int64_t white = 0;  ///< A greymap's maximum, or 0 for a bitmap.
};

NetpbmHeader read_netpbm_header(Input& input, const ReadOptions& options) {
  input.skip_space();
  const std::string_view start = input.look_ahead(4);
  const char kind = start[1];
  const bool lines_end_in_crlf = start.substr(2).starts_with("\r\n");
  input.skip(2);
  NetpbmHeader header{.binary = kind == '4' || kind == '5'};
  ParsedPattern& parsed = header.parsed;
  skip_space_and_comments(input, parsed);
  parsed.where = input.location();
  const std::int64_t width = read_header_number(input, parsed, "the width");
  const std::int64_t height = read_header_number(input, parsed, "the height");
  parsed.size = {width, height};
  if (kind == '2' || kind == '5') {
    header.white = read_header_number(input, parsed, "the maximum", UINT16_MAX);
  }
  // Exactly one space or line break ends the header: the raster's first bytes may look like spaces.
  if (input.peek() == '#') read_pbm_comment(input, parsed);
  const std::uint64_t raster_bytes = runtime::saturating_product(
      header.white == 0 ? pbm_row_bytes(width) : width * (header.white > 255 ? 2 : 1), height);
  const bool lone_cr = header.binary && !lines_end_in_crlf &&
                       input.look_ahead(2).starts_with("\r\n") &&
                       raster_starts_with_lf(input, raster_bytes, options.max_memory);
  if (lone_cr || (!input.skip_line_break() && is_blank(input.peek()))) input.skip();
  check_rule(parsed, input, options);
  if (header.binary) input.set_binary();
  return header;
}

std::int64_t read_grey(Input& input, NetpbmHeader& header, Size size) {
  if (!header.binary) {
    skip_space_and_comments(input, header.parsed);
    if (input.peek() == Input::end_of_file) fail_cut_off(input, input.location(), size);
    if (!is_digit(input.peek()))
      input.fail("expected a grey, found " + describe_byte(input.peek()));
    return read_decimal(input, "the grey", header.white);
  }
  std::int64_t grey = 0;
  for (int bytes = header.white > 255 ? 2 : 1; bytes > 0; --bytes, input.skip()) {
    if (input.peek() == Input::end_of_file) fail_cut_off(input, {}, size);
    grey = grey << 8 | input.peek();
  }
  if (grey > header.white) input.fail("a grey is above the header's maximum");
  return grey;
}

/// Says whether there is more than one grey.
bool read_greys(Input& input, NetpbmHeader& header, Board& board) {
  std::int64_t darkest = header.white;
  std::int64_t brightest = 0;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    std::uint64_t* const row = board.row(y);
    for (std::int64_t x = 0; x < board.width(); ++x) {
      const std::int64_t grey = read_grey(input, header, board.size());
      row[x / 64] |= std::uint64_t{2 * grey > header.white} << x % 64;
      darkest = std::min(darkest, grey);
      brightest = std::max(brightest, grey);
    }
  }
  return darkest != brightest;
}

void read_digits(Input& input, ParsedPattern& parsed, Board& board) {
  for (std::int64_t y = 0; y < board.height(); ++y) {
    std::uint64_t* const row = board.row(y);
    for (std::int64_t x = 0; x < board.width(); ++x) {
      while (input.peek() == ' ') input.skip();
      if (!is_digit(input.peek())) skip_space_and_comments(input, parsed);
      const int digit = input.peek();
      if (digit == Input::end_of_file) fail_cut_off(input, input.location(), board.size());
      if (digit != '0' && digit != '1')
        input.fail("expected 0 or 1, found " + describe_byte(digit));
      row[x / 64] |= static_cast<std::uint64_t>(digit - '0') << x % 64;
      input.skip();
    }
  }
}

void read_bits(Input& input, const ParsedPattern& parsed, Board& board) {
  const ByteSource source = remainder_of(input);
  for (std::int64_t y = 0; y < board.height(); ++y) {
    std::uint64_t* const row = board.row(y);
    for (std::span rest(reinterpret_cast<char*>(row), pbm_row_bytes(board.width()));
         !rest.empty();) {
      const std::size_t count = source(rest);
      if (count == 0) fail_cut_off(input, parsed.where, board.size());
      rest = rest.subspan(count);
    }
    from_pbm_row(row, board.width());
  }
}

}  // namespace

void from_pbm_row(std::uint64_t* row, std::int64_t width) {
  const std::size_t words = words_per_row(width);
  std::transform(row, row + words, row, reverse_bits_in_bytes);
  row[words - 1] &= bits::tail_mask(width);
}

std::string_view to_pbm_row(const std::uint64_t* row, std::span<std::uint64_t> words) {
  std::transform(row, row + words.size(), words.begin(), reverse_bits_in_bytes);
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

void check_pbm_end(Input& input, Location header, Size size) {
  const std::string_view rest = input.look_ahead(2);
  if (starts_image(rest)) {
    input.warn(header, "the file has more images, and only the first was read");
  } else if (!rest.empty()) {
    input.fail(header, "the file has more data than its " + to_string(size) + " image holds");
  }
}

ParsedPattern read_pbm_header(Input& input, const ReadOptions& options) {
  return read_netpbm_header(input, options).parsed;
}

ParsedPattern read_pbm(Input& input, const ReadSettings& options) {
  NetpbmHeader header = read_netpbm_header(input, options);
  ParsedPattern& parsed = header.parsed;
  const Size size = *parsed.size;
  Board board =
      allocate_image(input, parsed.where, size, board_bytes(size) / 64, options.max_memory);
  bool varied = false;
  if (header.white != 0) {
    varied = read_greys(input, header, board);
  } else if (header.binary) {
    read_bits(input, parsed, board);
  } else {
    read_digits(input, parsed, board);
  }
  if (header.binary) {
    input.skip_line_break();  // Editors add one.
  } else {
    skip_space_and_comments(input, parsed);
  }
  check_pbm_end(input, parsed.where, size);
  if (options.interpretation.invert().value_or(false)) invert(board);
  take_pixels(std::move(board), varied, parsed, input, options);
  return std::move(parsed);
}

void write_pbm_header(Output& output, const Pattern& pattern, Box window) {
  output.write("P4\n" + std::string(state_tag) +
               " Rule=" + to_string(RuleString{pattern.rule, pattern.bounds}) + " " +
               state_fields(window.corner(), pattern) + "\n");
  write_comments(output, pattern);
  const Size size = window.size();
  output.write(std::to_string(size.width) + " " + std::to_string(size.height) + "\n");
}

void write_pbm(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Image image(pattern, options.max_memory);
  write_pbm_header(output, pattern, image.window());
  std::array<std::uint64_t, 1024> words{};
  image.for_each_row(64 * words.size(), [&](ConstBoardView row) {
    const std::span buffer(words.data(), words_per_row(row.width()));
    output.write(to_pbm_row(row.data(), buffer).substr(0, pbm_row_bytes(row.width())));
  });
}

}  // namespace lanelife::io
