#include "io/formats/npy.hpp"

#include <algorithm>

#include <lanelife/soup.hpp>

#include "io/support.hpp"

namespace lanelife::io {
namespace {

using namespace std::string_literals;

std::string file_with(const std::string& dictionary, char version = 1) {
  return "\x93NUMPY"s + version + '\0' + static_cast<char>(dictionary.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + dictionary;
}

std::string array_header(const std::string& type, const std::string& shape, bool fortran = false,
                         char version = 1) {
  return file_with("{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                       ", 'shape': " + shape + ", }  \n",
                   version);
}

/// A live element has one byte that is not zero, and each byte takes its turn.
std::string elements(const std::vector<Board>& boards, std::size_t bytes, bool fortran) {
  const auto [width, height] = boards.front().size();
  std::string data(boards.size() * width * height * bytes, '\0');
  for (std::size_t n = 0; n < boards.size(); ++n) {
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) {
        const std::size_t at =
            fortran ? (x * height + y) * boards.size() + n : (n * height + y) * width + x;
        if (boards[n].get({x, y})) data[at * bytes + at % bytes] = '\x80';
      }
    }
  }
  return data;
}

/// Delivers a few bytes at a time, as a pipe may.
Input trickle(std::string_view file) {
  return {[file](std::span<char> bytes) mutable {
            const std::size_t count = file.substr(0, 37).copy(bytes.data(), bytes.size());
            file.remove_prefix(count);
            return count;
          },
          "in",
          {}};
}

const std::string glider_elements = "\0\1\0\0\0\1\1\1\1"s;

TEST(Npy, EveryIntegerTypeIsReadInBothOrders) {
  const Size size(70, 3);
  const std::vector boards = {soup(size, {.index = 0}), soup(size, {.index = 1}),
                              soup(size, {.index = 2}), soup(size, {.index = 3})};
  for (const std::string type :
       {"|b1", "|u1", "|i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8", "=i4", "u1"}) {
    for (const bool fortran : {false, true}) {
      const std::string file =
          array_header(type, "(4, 3, 70)", fortran) + elements(boards, type.back() - '0', fortran);
      Input input = trickle(file);
      NpyReader reader(input, 0);
      ASSERT_EQ(reader.count(), 4);
      ASSERT_EQ(reader.size(), size);
      reader.require_length(file.size());
      EXPECT_THROW(reader.require_length(file.size() - 1), Error);
      Board board(size);
      reader.read(board);
      EXPECT_TRUE(board == boards[0]) << type << fortran;
      reader.skip_to(3);
      reader.read(board);
      EXPECT_TRUE(board == boards[3]) << type << fortran;
    }
  }
}

TEST(Npy, FloatsOfEverySizeAndByteOrderMustBeZeroOrOne) {
  // The first two bytes of 1.0, with the highest first.
  for (const auto& [bytes, one] : {std::pair{2, "\x3C\0"s}, {4, "\x3F\x80"s}, {8, "\x3F\xF0"s}}) {
    for (const char order : {'>', '<'}) {
      const auto file = [order, size = bytes](const std::vector<std::string>& starts) {
        std::string data = array_header(order + ("f" + std::to_string(size)), "(1, 3)");
        for (std::string element : starts) {
          element.resize(size);
          if (order == '<') std::ranges::reverse(element);
          data += element;
        }
        return data;
      };
      EXPECT_EQ(parse(file({"", one, "\x80"})).cells, cells("#")) << order << bytes;  // -0.0
      for (const char* other : {"\x38", "\x7F\xFF", "\xBC"}) {  // A fraction, NaN, and one below 0.
        expect_error(file({"", one, other}), "in: the array has a float that is neither 0 nor 1");
      }
    }
  }
}

TEST(Npy, OneBoardIsATorusInEveryVersionAndSpelling) {
  const Pattern expected{.cells = glider({-1, -1}), .bounds = {.size = {3, 3}}};
  for (const std::string& start :
       {array_header("|b1", "(3, 3)"), array_header("|b1", "(3, 3)", false, 2),
        array_header("|b1", "(1, 3, 3)"), array_header("|b1", "(3L, 3L)", false, 3),
        file_with(R"({"shape":(3,3,),"fortran_order":False,"descr":"?"})")}) {
    EXPECT_EQ(parse(start + glider_elements), expected) << start;
  }
}

TEST(Npy, WritesWhatNumPyDoesAndWarnsOfWhatIsLost) {
  std::ostringstream stream;
  std::string warning;
  write(stream, {.cells = glider({5, 5})}, Format::npy,
        {.on_warning = [&](const std::string& text) { warning += text; }});
  EXPECT_EQ(stream.str(),
            "\x93NUMPY\1\0\x76\0{'descr': '|u1', 'fortran_order': False, 'shape': (3, 3), }"s +
                std::string(58, ' ') + "\n" + glider_elements);
  EXPECT_EQ(warning,
            "a .npy file cannot hold the absence of bounds or the position; .rle keeps everything");
}

TEST(Npy, BoardsOfManyBlocksComeBackWhole) {
  for (const Size size : {Size(1, 1), Size(100, 300), Size(20000, 2)}) {
    const Bounds bounds{.size = size};
    const Pattern pattern{.cells = CellSet(soup(size), bounds.box().corner()), .bounds = bounds};
    EXPECT_EQ(parse(written(pattern, Format::npy)), pattern);
  }
}

TEST(Npy, AFileCutAnywhereIsRefused) {
  for (const bool fortran : {false, true}) {
    const std::string file = array_header("|u1", "(3, 3)", fortran) + glider_elements;
    for (std::size_t length = npy_magic.size(); length < file.size(); ++length) {
      expect_error(file.substr(0, length), "in: the file is cut off");
    }
  }
}

TEST(Npy, BytesToSpareAreAnErrorUnlessTheyAreAnotherArray) {
  const std::string file = array_header("|u1", "(3, 3)") + glider_elements;
  expect_error(file + "\1", "in: the file has more data than its (3, 3) array holds");
  EXPECT_EQ(parse_with_warning(file + file, "in: the file has more arrays"), parse(file));
}

TEST(Npy, OtherTypesAndAbsurdHeadersAreRefused) {
  const std::string damaged = "the array's header is damaged: ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {array_header("<c16", "(3, 3)"), "the array holds the type \"<c16\", not bools, integers or"},
      {array_header("|O", "(3, 3)"), "the array holds the type \"|O\""},
      {array_header("<i16", "(3, 3)"), "the array holds the type \"<i16\""},
      {array_header("", "(3, 3)"), "the array holds the type \"\""},
      {file_with("{'descr': [('a', '<i4')]}"), "the array holds records"},
      {array_header("|u1", "(9,)"), "the array's shape is (9,), not (H, W) or (N, H, W)"},
      {array_header("|u1", "()"), "the array's shape is (), not"},
      {array_header("|u1", "(3, 0)"),
       "the array's shape is (3, 0), so a board would have no cells"},
      {array_header("|u1", "(2, 3, 3)"), "the array holds 2 boards, not one"},
      {array_header("|u1", "(4294967296, 4294967296)"),
       "the array's shape is (4294967296, 4294967296), "
       "which is too large"},
      {array_header("|u1", "(1000000000, 1000000000)"), "a 1000000000x1000000000 board needs"},
      {array_header("|u1", "(-3, 3)"), damaged + "expected a length"},
      {array_header("|u1", "(99999999999999999999, 3)"), damaged + "expected a length"},
      {array_header("|u1", "(3, 3)", false, 4), "the .npy version is 4"},
      {file_with("{'descr': '|u1', 'shape': (3, 3)}"), damaged + "it has no \"fortran_order\""},
      {file_with("{'shape': (3, 3), 'shape': (3, 3)}"), damaged + "it has an unknown or repeated"},
      {file_with("{'descr"), damaged + "expected \"'\", found its end"},
      {"\x93NUMPY\2\0\xFF\xFF\xFF\xFF"s, "the array's header is longer than 1 MiB"},
  };
  for (const auto& [file, error] : cases) expect_error(file, "in: " + error);
}

}  // namespace
}  // namespace lanelife::io
