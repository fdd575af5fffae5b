// Netpbm's bitmaps, in which 1 is alive. P1 spells the cells in digits, and P4 packs them:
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

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/image.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {
namespace {

static_assert(std::endian::native == std::endian::little, "a row's bytes are copied as words");

constexpr std::string_view state_tag = "#lanelife";

/// Turns eight bytes of P4 into a word of a board, and back.
constexpr std::uint64_t reverse_bits_in_bytes(std::uint64_t word) {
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

std::int64_t read_side(Input& input, const std::string& what) {
  const Location start = input.location();
  std::int64_t cells = 0;
  for (; is_digit(input.peek()); input.skip()) {
    if (cells >= max_coordinate / 10) input.fail(start, what + " is too large");
    cells = cells * 10 + (input.peek() - '0');
  }
  if (!is_space(input.peek()) && input.peek() != '#') {
    input.fail("expected " + what + " and a space, found " + describe_byte(input.peek()));
  }
  if (cells == 0) input.fail(start, what + " is 0");
  return cells;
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
  skip_space_and_comments(input, parsed);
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
  input.skip_line_break();  // Editors add one.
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
  if (rest.starts_with("P1") || rest.starts_with("P4")) {
    input.warn(header, "the file has more images, and only the first was read");
  } else if (!rest.empty()) {
    input.fail(header, "the file has more data than its " + to_string(size) + " image holds");
  }
}

ParsedPattern read_pbm_header(Input& input, const ReadOptions& options) {
  ParsedPattern parsed{.is_image = true};
  input.skip_space();
  const bool packed = input.look_ahead(2)[1] == '4';
  input.skip(2);
  skip_space_and_comments(input, parsed);
  parsed.where = input.location();
  const std::int64_t width = read_side(input, "the width");
  skip_space_and_comments(input, parsed);
  const Size size(width, read_side(input, "the height"));
  parsed.size = size;
  // Exactly one space or line break ends the header: the raster's first bytes may look like spaces.
  if (input.peek() == '#') read_pbm_comment(input, parsed);
  if (!input.skip_line_break() && is_blank(input.peek())) input.skip();
  check_rule(parsed, input, options);
  if (packed) input.set_binary();
  return parsed;
}

ParsedPattern read_pbm(Input& input, const ReadOptions& options) {
  input.skip_space();
  const bool packed = input.look_ahead(2)[1] == '4';
  ParsedPattern parsed = read_pbm_header(input, options);
  const Size size = *parsed.size;
  Board board =
      allocate_image(input, parsed.where, size, board_bytes(size) / 64, options.max_memory);
  if (packed) {
    read_bits(input, parsed, board);
  } else {
    read_digits(input, parsed, board);
  }
  check_pbm_end(input, parsed.where, size);
  parsed.pattern.cells = CellSet(std::move(board));
  return parsed;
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
