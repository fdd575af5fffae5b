// Small patterns, as people write them in code and read them in a terminal.
#include <algorithm>
#include <vector>

#include <lanelife/board.hpp>
#include <lanelife/error.hpp>

namespace lanelife {
namespace {

std::vector<std::string_view> split_rows(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  std::vector<std::string_view> rows;
  for (std::size_t start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(blanks, start);
    rows.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(blanks, end);
  }
  return rows;
}

}  // namespace

Board Board::from_text(std::string_view text) {
  const std::vector<std::string_view> rows = split_rows(text);
  if (rows.empty()) throw Error(ErrorCode::parse, "the picture has no cells");
  std::size_t width = 0;
  for (const std::string_view row : rows) width = std::max(width, row.size());

  Board board({width, rows.size()});
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      const char cell = rows[y][x];
      if (cell == '#' || cell == '1') {
        board.set({x, y});
      } else if (cell != '.' && cell != '0') {
        throw Error(ErrorCode::parse, "row " + std::to_string(y + 1) + ", column " +
                                          std::to_string(x + 1) +
                                          " of the picture is not one of . # 0 1");
      }
    }
  }
  return board;
}

Board Board::from_indices(Size size, std::span<const std::uint64_t> alive) {
  Board board(size);
  const auto width = static_cast<std::uint64_t>(size.width);
  for (const std::uint64_t index : alive) {
    if (index / width >= static_cast<std::uint64_t>(size.height)) {
      throw Error(ErrorCode::invalid_argument,
                  "index " + std::to_string(index) + " is off the " + to_string(size) + " board");
    }
    board.set({index % width, index / width});
  }
  return board;
}

std::string to_string(ConstBoardView board) {
  std::string text;
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::int64_t x = 0; x < board.width(); ++x) text += board.get({x, y}) ? '#' : '.';
    text += '\n';
  }
  return text;
}

}  // namespace lanelife
