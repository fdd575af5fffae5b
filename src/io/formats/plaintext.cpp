// Writes plaintext .cells, which ../grid/text_picture.cpp reads.
#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/image.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

void write_repeated(Output& output, char symbol, std::int64_t count) {
  std::array<char, 64> symbols{};
  symbols.fill(symbol);
  for (; count > 0; count -= std::ssize(symbols)) {
    output.write({symbols.data(), std::min<std::size_t>(count, symbols.size())});
  }
}

}  // namespace

void write_plaintext(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Box window = image_window(pattern);
  const Size size = window.size();
  runtime::require_memory(runtime::saturating_product(size.width, size.height), options.max_memory,
                          "a " + to_string(size) + " picture");
  write_comments(output, pattern, {.name = "!Name:", .author = "!Author:", .comment = "!"});

  Point next = window.corner();
  const auto fill_to = [&](Point cell) {
    for (; next.y < cell.y; next = {window.left, next.y + 1}) {
      write_repeated(output, '.', window.right + 1 - next.x);
      output.write("\n");
    }
    write_repeated(output, '.', cell.x - next.x);
  };
  pattern.cells.for_each_run([&](Point start, std::int64_t length) {
    fill_to(start);
    write_repeated(output, 'O', length);
    next = {start.x + length, start.y};
  });
  fill_to({window.left, window.bottom + 1});
}

}  // namespace lanelife::io
