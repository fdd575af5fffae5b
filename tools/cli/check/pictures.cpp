#include "tools/cli/check/pictures.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include <fmt/core.h>

namespace lanelife::cli {
namespace {

constexpr Size largest_picture{20, 16};
constexpr std::int64_t longest_title = 8;

struct Picture {
  const char* title;
  std::function<char(Point)> letter;
};

Picture picture_of(const char* title, const Board& board) {
  return {title, [&board](Point cell) { return board.get(cell) ? '#' : '.'; }};
}

Box window_around(Point centre, Size board) {
  const Size size{std::min(board.width, largest_picture.width),
                  std::min(board.height, largest_picture.height)};
  return Box::at(
      {std::clamp<std::int64_t>(centre.x - size.width / 2, 0, board.width - size.width),
       std::clamp<std::int64_t>(centre.y - size.height / 2, 0, board.height - size.height)},
      size);
}

}  // namespace

std::string pictures(const verify::Failure& failure) {
  const Board& input = failure.example.input;
  std::vector all{picture_of("input", input), picture_of("expected", failure.expected)};
  if (failure.actual) all.push_back(picture_of("actual", *failure.actual));
  if (failure.first_wrong_cell) {
    all.push_back({"wrong", [&](Point cell) {
                     return failure.actual->get(cell) != failure.expected.get(cell) ? 'X' : '.';
                   }});
  }

  const Point first_live = bounding_box(input).value_or(Box{}).corner();
  const Box window = window_around(failure.first_wrong_cell.value_or(first_live), input.size());
  std::string text;
  if (window.size() != input.size()) {
    text = fmt::format("  Columns {} to {} of rows {} to {}:\n", window.left, window.right,
                       window.top, window.bottom);
  }
  const auto add_line = [&](auto part_of) {
    for (const Picture& picture : all) {
      text +=
          fmt::format("  {:<{}}", part_of(picture), std::max(window.size().width, longest_title));
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  };
  add_line([](const Picture& picture) { return picture.title; });
  for (std::int64_t y = window.top; y <= window.bottom; ++y) {
    add_line([&](const Picture& picture) {
      std::string row;
      for (std::int64_t x = window.left; x <= window.right; ++x) row += picture.letter({x, y});
      return row;
    });
  }
  return text;
}

}  // namespace lanelife::cli
