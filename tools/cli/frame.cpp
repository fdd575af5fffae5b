#include "tools/cli/frame.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "board/bits.hpp"

namespace lanelife::cli {
namespace {

/// Calls visit(dot, first, length) for each dot's part of a range of cells.
void split_among_dots(std::int64_t first, std::int64_t length, std::int64_t scale,
                      const auto& visit) {
  std::int64_t dot = first / scale;
  for (std::int64_t room = scale - first % scale; length > 0; room = scale) {
    const std::int64_t part = std::min(length, room);
    visit(dot++, first, part);
    first += part;
    length -= part;
  }
}

std::int64_t population_of(const std::uint64_t* row, std::int64_t first, std::int64_t length) {
  std::int64_t alive = 0;
  for (std::int64_t done = 0; done < length; done += 64) {
    alive +=
        std::popcount(bits::read(row, first + done, std::min<std::int64_t>(64, length - done)));
  }
  return alive;
}

float median(Counts counts) {
  const auto middle = counts.begin() + std::ssize(counts) / 2;
  std::ranges::nth_element(counts, middle);
  return *middle;
}

// A character's dots are numbered in reading order. Unicode numbers those of braille otherwise:
//
//   0 1      0 3
//   2 3  ->  1 4
//   4 5      2 5
//   6 7      6 7
void append_braille(std::string& line, unsigned dots) {
  constexpr std::array<unsigned, 8> places{0, 3, 1, 4, 2, 5, 6, 7};
  unsigned code = 0;
  for (unsigned dot = 0; dot < places.size(); ++dot) code |= (dots >> dot & 1) << places.at(dot);
  // U+2800 + code, in UTF-8.
  line += {'\xE2', static_cast<char>(0xA0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
}

void append_character(std::string& line, Style style, unsigned dots) {
  constexpr std::array<std::string_view, 4> blocks{" ", "▀", "▄", "█"};
  if (style == Style::text) {
    line += dots != 0 ? '#' : '.';
  } else if (style == Style::blocks || dots == 0) {  // Some fonts draw empty braille as rings.
    line += blocks.at(dots);
  } else {
    append_braille(line, dots);
  }
}

}  // namespace

Counts count_cells(const CellSet& cells, const View& view) {
  const Size dots = view.dots();
  Counts counts(dots.width * dots.height);
  const auto row_of = [&](std::int64_t y) { return &counts[y / view.scale * dots.width]; };
  // A large soup has ten times as many runs as words.
  if (const std::optional<ConstBoardView> board = cells.view(view.window)) {
    for (std::int64_t y = 0; y < board->height(); ++y) {
      float* row = row_of(y);
      split_among_dots(0, board->width(), view.scale, [&](auto dot, auto first, auto length) {
        row[dot] += static_cast<float>(population_of(board->row(y), first, length));
      });
    }
    return counts;
  }
  cells.for_each_run([&](Point start, std::int64_t run) {
    const Point within = start - view.window.corner();
    float* row = row_of(within.y);
    split_among_dots(within.x, run, view.scale, [&](auto dot, auto /*first*/, auto length) {
      row[dot] += static_cast<float>(length);
    });
  });
  return counts;
}

std::vector<std::string> frame_lines(const CellSet& cells, const View& view) {
  const Counts counts = count_cells(cells, view);
  const float least_lit = view.scale == 1 ? 1 : std::max(median(counts), 1.0F);
  const Size dots = view.dots();
  const Size each = dots_per_character(view.style);
  const auto character_at = [&](Point corner) {
    unsigned lit = 0;
    for (std::int64_t y = 0; y < std::min(each.height, dots.height - corner.y); ++y) {
      for (std::int64_t x = 0; x < std::min(each.width, dots.width - corner.x); ++x) {
        const float count = counts[(corner.y + y) * dots.width + corner.x + x];
        lit |= unsigned{count >= least_lit} << (y * each.width + x);
      }
    }
    return lit;
  };

  std::vector<std::string> lines;
  for (std::int64_t y = 0; y < dots.height; y += each.height) {
    std::string& line = lines.emplace_back();
    for (std::int64_t x = 0; x < dots.width; x += each.width) {
      append_character(line, view.style, character_at({x, y}));
    }
  }
  return lines;
}

}  // namespace lanelife::cli
