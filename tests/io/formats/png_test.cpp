// The files here are put together byte by byte, so that libpng is not tested against itself.
#include <zlib.h>

#include <algorithm>
#include <array>

#include <lanelife/soup.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

using namespace std::string_literals;

enum Colour : char { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

std::string big_endian(std::uint64_t value) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
  return bytes;
}

const Bytef* bytes_of(const std::string& text) {
  return reinterpret_cast<const Bytef*>(text.data());
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(size, 0);
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(bytes),
           static_cast<uLong>(bytes.size()));
  return packed.substr(0, size);
}

struct Png {
  Size size{1, 1};
  char depth = 8;
  Colour colour = grey;
  bool interlaced = false;
  std::string before{};
  std::string rows = "\0\0"s;  ///< Each starts with its filter, 0.
  std::string after{};

  [[nodiscard]] std::string file() const {
    const std::string kind = {depth, colour, 0, 0, static_cast<char>(interlaced)};
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", big_endian(size.width) + big_endian(size.height) + kind) + before +
           chunk("IDAT", deflated(rows)) + after + chunk("IEND", "");
  }
};

/// The board in black on white. A palette must have black at 0 and white last.
std::string rows_of(const Board& board, const Png& png) {
  constexpr std::array channels = {1, 0, 3, 1, 2, 0, 4};
  const int count = channels.at(png.colour);
  using Pass = std::array<int, 4>;  // Left, top, and the steps across and down.
  const std::vector<Pass> adam7 = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                   {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  std::string rows;
  for (const auto& [left, top, across, down] :
       png.interlaced ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) {
    for (int y = top; y < board.height() && left < board.width(); y += down) {
      std::string bits(8, '0');
      for (int x = left; x < board.width(); x += across) {
        for (int channel = 1; channel <= count; ++channel) {
          const bool is_alpha = channel == count && count % 2 == 0;
          bits.append(png.depth, is_alpha || !board.get({x, y}) ? '1' : '0');
        }
      }
      bits.append(-bits.size() % 8, '0');
      for (std::size_t i = 0; i < bits.size(); i += 8) {
        rows += static_cast<char>(std::stoi(bits.substr(i, 8), nullptr, 2));
      }
    }
  }
  return rows;
}

bool is_alive(const Png& png) { return parse(png.file()).cells.population() == 1; }

TEST(Png, EveryColourTypeAndDepthIsATorusOfItsDarkPixels) {
  const std::vector<std::pair<Colour, char>> kinds = {
      {grey, 1},    {grey, 2},    {grey, 4},       {grey, 8},        {grey, 16},
      {palette, 1}, {palette, 2}, {palette, 4},    {palette, 8},     {rgb, 8},
      {rgb, 16},    {rgba, 8},    {grey_alpha, 8}, {grey_alpha, 16}, {rgba, 16}};
  for (const auto& [colour, depth] : kinds) {
    for (const Size size : {Size(1, 9), Size(9, 1), Size(3, 3), Size(67, 13)}) {
      for (const bool interlaced : {false, true}) {
        const Board board = soup(size);
        Png png{size, depth, colour, interlaced};
        png.rows = rows_of(board, png);
        if (colour == palette) {
          png.before = chunk("PLTE", "\0\0\0"s + std::string((3 << depth) - 3, '\xFF'));
        }
        const Bounds torus{size};
        EXPECT_EQ(parse(png.file()),
                  (Pattern{.cells = CellSet(board, torus.box().corner()), .bounds = torus}))
            << +colour << " " << +depth << " " << to_string(size) << " " << interlaced;
      }
    }
  }
}

TEST(Png, AliveIsDarkerThanMiddleGreyOnWhitePaper) {
  EXPECT_TRUE(is_alive({.rows = "\0\x7F"s}));
  EXPECT_FALSE(is_alive({.rows = "\0\x80"s}));
  EXPECT_TRUE(is_alive({.depth = 16, .rows = "\0\x7F\xFF"s}));
  EXPECT_FALSE(is_alive({.depth = 16, .rows = "\0\x80\0"s}));
  EXPECT_TRUE(is_alive({.colour = rgb, .rows = "\0\xFF\0\xFF"s}));
  EXPECT_FALSE(is_alive({.colour = rgb, .rows = "\0\0\xFF\0"s}));
  EXPECT_TRUE(is_alive({.colour = grey_alpha, .rows = "\0\0\x80"s}));
  EXPECT_FALSE(is_alive({.colour = grey_alpha, .rows = "\0\0\x7F"s}));
  EXPECT_FALSE(is_alive({.before = chunk("tRNS", "\0\0"s)}));
  EXPECT_FALSE(
      is_alive({.colour = palette, .before = chunk("PLTE", "\0\0\0"s) + chunk("tRNS", "\0"s)}));
  EXPECT_TRUE(is_alive({.before = chunk("iCCP", "a bad profile is of no concern")}));
}

// Every later release must open these chunks.
TEST(Png, TextKeepsWhatThePixelsCannot) {
  const Pattern pattern{.cells = cells("#", {-70, 9}),
                        .rule = Rule::parse("B36/S23"),
                        .generation = 12,
                        .name = "\u00C9",
                        .comments = {"One", ""}};
  const std::string state = "Rule=B36/S23 Pos=-70,9 Gen=12";
  const std::string text = chunk("tEXt", "lanelife\0"s + state) +
                           chunk("iTXt", "Title\0\0\0\0\0\u00C9"s) +
                           chunk("iTXt", "Comment\0\0\0\0\0One\n\n"s);
  EXPECT_NE(written(pattern, Format::png).find(text), std::string::npos);
  EXPECT_EQ(parse(Png{.before = text}.file()), pattern);
  // As another program might save it again.
  const std::string moved = chunk("tEXt", "Title\0\xC9"s) + chunk("tEXt", "Comment\0One\n\n"s) +
                            chunk("zTXt", "lanelife\0\0"s + deflated(state));
  EXPECT_EQ(parse(Png{.after = moved}.file()), pattern);
}

TEST(Png, EveryCutAndEveryChangedByteIsAnError) {
  const std::string file = written({.cells = glider(), .generation = 3}, Format::png);
  for (std::size_t i = 4; i < file.size(); ++i) {
    expect_cause(file.substr(0, i), "cut off");
    std::string changed = file;
    changed[i] ^= 1;
    expect_error(changed, "in: the PNG image is");
  }
}

TEST(Png, FaultsThatLibpngCallsBenignGiveOneWarning) {
  const std::string needless = chunk("PLTE", "\0\0\0"s) + chunk("tRNS", "\0"s);
  for (const Png& png : {Png{.rows = "\0\0\0\0"s}, Png{.before = needless}}) {
    const std::string start = "in: the PNG image has a fault that libpng allows: ";
    EXPECT_EQ(parse_with_warning(png.file(), start).cells, cells("#"));
    EXPECT_EQ(std::ranges::count(warnings_of(png.file()), '\n'), 1);
  }
}

TEST(Png, InvertedItIsLaidOnBlack) {
  const Png png{.size = {3, 1}, .colour = grey_alpha, .rows = "\0\xFF\0\xFF\xFF\0\xFF"s};
  EXPECT_EQ(parse(png.file(), {}, Interpretation().set_invert(true)).cells, cells("#"));
  const Png white_on_clear{.size = {2, 1}, .colour = grey_alpha, .rows = "\0\xFF\0\xFF\xFF"s};
  EXPECT_TRUE(warnings_of(white_on_clear.file()).starts_with("in: the cells' colours are all on"));
}

TEST(Png, WrongContentsAreErrors) {
  expect_cause(Png{.size = {1, 2}}.file(), "the PNG image is damaged");
  expect_cause(Png{.before = chunk("tEXt", "lanelife\0Gen=soon"s)}.file(),
               "expected the generation");
}

TEST(Png, WhatWouldExpandPastTheLimitIsRefused) {
  const std::string giant = Png{.size = {2'000'000'000, 2'000'000'000}}.file();
  expect_error(giant, "in: a 2000000000x2000000000 image needs");
  expect_cause(giant, "the file is cut off", UINT64_MAX - 1);

  const Png wide{.size = {1 << 20, 1}, .rows = std::string((1 << 20) + 1, 0)};
  expect_cause(wide.file(), "unpacking the image needs", 1 << 20);
  const std::string text = chunk("zTXt", "a\0\0"s + deflated(std::string(1 << 20, 'a')));
  expect_cause(Png{.before = text + text + text}.file(), "unpacking the image needs", 4 << 20);
}

}  // namespace
}  // namespace lanelife::io
