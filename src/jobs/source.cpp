#include "jobs/source.hpp"

#include <iostream>
#include <utility>

namespace lanelife::jobs {

io::Pattern empty_pattern(const Source& source) {
  return {.rule = source.reading.rule.value_or(Rule()),
          .bounds = source.reading.bounds.value_or(Bounds{})};
}

io::Pattern read_pattern(const Source& source) {
  if (source.file == "-") {
    std::ios::sync_with_stdio(false);  // Gives std::cin a buffer.
    return io::read(std::cin, "standard input", source.reading, source.interpretation);
  }
  if (source.file) return io::load(*source.file, source.reading, source.interpretation);

  io::Pattern pattern = empty_pattern(source);
  if (source.census) {
    CellSet::Builder cells;
    for (const Point cell : source.census->cells(source.soup.index)) cells.add_run(cell, 1);
    pattern.cells = std::move(cells).finish();
    return pattern;
  }
  Board board(pattern.bounds.size, source.reading.max_memory);
  fill_soup(board, source.soup);
  pattern.cells = CellSet(std::move(board), pattern.bounds.box().corner());
  return pattern;
}

}  // namespace lanelife::jobs
