#include "io/formats/image.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "rule/bounds.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

/// How an image's rows, or its columns, follow one another.
struct LineChanges {
  std::vector<std::int64_t> first_changes;  ///< Lines that differ from the one before.
  std::int64_t mixed = 0;                   ///< Lines with both live and dead pixels.
  std::int64_t repeated = 0;                ///< Mixed lines that equal the one before.

  void add(std::int64_t line, bool is_mixed, bool changes) {
    if (changes && line > 0 && first_changes.size() < 1024) first_changes.push_back(line);
    mixed += is_mixed ? 1 : 0;
    repeated += is_mixed && !changes && line > 0 ? 1 : 0;
  }

  /// At a pixel a cell few lines repeat: one of a block's two does, and seldom any other.
  [[nodiscard]] bool looks_enlarged() const { return repeated > 1 && 2 * repeated >= mixed; }
};

std::pair<LineChanges, LineChanges> changes_in_rows_and_columns(const Board& pixels) {
  const std::size_t words = words_per_row(pixels.width());
  std::vector<std::uint64_t> mixed(words);
  std::vector<std::uint64_t> changes(words);
  LineChanges rows;
  for (std::int64_t y = 0; y < pixels.height(); ++y) {
    const std::uint64_t* const row = pixels.row(y);
    const std::uint64_t* const above = pixels.row(std::max<std::int64_t>(y - 1, 0));
    std::uint64_t any_across = 0;
    std::uint64_t any_down = 0;
    for (std::size_t i = 0; i < words; ++i) {
      std::uint64_t across = row[i] ^ (row[i] << 1 | (i == 0 ? row[0] & 1 : row[i - 1] >> 63));
      if (i + 1 == words) across &= bits::tail_mask(pixels.width());
      changes[i] |= across;
      mixed[i] |= row[i] ^ above[i];
      any_across |= across;
      any_down |= row[i] ^ above[i];
    }
    rows.add(y, any_across != 0, any_down != 0);
  }
  LineChanges columns;
  for (std::int64_t x = 0; x < pixels.width(); ++x) {
    columns.add(x, bits::get(mixed.data(), x), bits::get(changes.data(), x));
  }
  return {std::move(rows), std::move(columns)};
}

/// Whether a position is on the border between two cells, give or take a grid line.
bool is_near_border(std::int64_t position, std::int64_t cell_pixels) {
  const std::int64_t offset = position % cell_pixels;
  return std::min(offset, cell_pixels - offset) <= std::max<std::int64_t>(cell_pixels / 4, 1);
}

/// The largest cell for which the colour changes only at the two sides of a grid line, or "N".
std::string likely_cell_pixels(const std::vector<std::int64_t>& changes, Size size) {
  for (std::int64_t cell = std::min<std::int64_t>(size.width / 2, 256); cell > 1; --cell) {
    std::vector<std::int64_t> offsets;
    const auto fits = [&](std::int64_t position) {
      if (std::ranges::count(offsets, position % cell) == 0) offsets.push_back(position % cell);
      return offsets.size() <= (cell == 2 ? 1U : 2U) && is_near_border(position, cell);
    };
    if (fits(size.width) && fits(size.height) && std::ranges::all_of(changes, fits)) {
      return std::to_string(cell);
    }
  }
  return "N";
}

/// The pixel in the middle of each cell.
Board sample_cells(const Board& pixels, std::int64_t cell, std::uint64_t max_memory) {
  const Size size((pixels.width() + (cell - 1) / 2) / cell,
                  (pixels.height() + (cell - 1) / 2) / cell);
  if (size.width == 0 || size.height == 0 || !is_near_border(pixels.width(), cell) ||
      !is_near_border(pixels.height(), cell)) {
    throw Error(ErrorCode::invalid_argument, "the " + to_string(pixels.size()) +
                                                 " image is not a whole number of cells of " +
                                                 std::to_string(cell) + " pixels");
  }
  Board cells(size, max_memory);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) {
      cells.set({x, y}, pixels.get({x * cell + cell / 2, y * cell + cell / 2}));
    }
  }
  return cells;
}

/// What may have been misread in an image from another program, or nothing.
std::string doubts_about(const Board& cells, bool varied, const Interpretation& chosen) {
  std::string doubts;
  const auto add = [&](const std::string& doubt) {
    doubts += (doubts.empty() ? "" : "; ") + doubt;
  };
  const std::uint64_t live = population(cells);
  const std::uint64_t area = cells.width() * cells.height();
  if (varied && (live == 0 || live == area)) {
    add(std::string("the cells' colours are all on one side of middle grey, so every cell is ") +
        (live == 0 ? "dead" : "alive"));
  } else if (!chosen.invert() && area >= 16 && live > area / 5 * 3 + 1) {
    add("most of the image was read as alive: if that is its background give --invert, or else "
        "--no-invert");
  }
  if (chosen.cell_pixels() || cells.height() < 4) return doubts;
  auto [rows, columns] = changes_in_rows_and_columns(cells);
  if (rows.looks_enlarged() && columns.looks_enlarged()) {
    std::vector<std::int64_t>& changes = rows.first_changes;
    changes.insert(changes.end(), columns.first_changes.begin(), columns.first_changes.end());
    add("each pixel was read as a cell, but the image looks enlarged: if so give --cell-pixels " +
        likely_cell_pixels(changes, cells.size()) + ", or else --cell-pixels 1");
  }
  return doubts;
}

}  // namespace

Box image_window(const Pattern& pattern) {
  // Finding the live cells of a large board takes time.
  if (pattern.bounds.finite()) return pattern.bounds.box();
  return window_around(pattern.bounds, pattern.cells.bounding_box());
}

Image::Image(const Pattern& pattern, std::uint64_t max_memory)
    : cells_(pattern.cells), window_(image_window(pattern)) {
  if (cells_.view(window_)) return;
  const Size size = window_.size();
  runtime::require_memory(board_bytes(size), max_memory, "a " + to_string(size) + " image");
}

void Image::for_each_row(std::int64_t widest, const Visitor& visit) const {
  // Copying a board's words is much faster than drawing its runs.
  constexpr std::uint64_t largest_copy = std::uint64_t{4} << 20;
  std::optional<Board> copy;
  std::optional<ConstBoardView> board = cells_.view(window_);
  if (!board) {
    if (board_bytes(window_.size()) > largest_copy) {
      draw_rows(widest, visit);
      return;
    }
    board = copy.emplace(cells_.to_board(window_, largest_copy));
  }
  for (std::int64_t y = 0; y < board->height(); ++y) {
    for (std::int64_t x = 0; x < board->width(); x += widest) {
      visit({board->row(y) + x / 64, {std::min(widest, board->width() - x), 1}, board->stride()});
    }
  }
}

void Image::draw_rows(std::int64_t widest, const Visitor& visit) const {
  const Size size = window_.size();
  // The constructor allowed the whole image, so a row needs no limit of its own.
  Board part({std::min(widest, size.width), 1}, UINT64_MAX);
  Point corner;  // Of the part, in the image.
  const auto part_end = [&] { return corner.x + std::min(widest, size.width - corner.x); };
  const auto finish_part = [&] {
    visit({part.data(), {part_end() - corner.x, 1}, part.stride()});
    std::fill_n(part.data(), part.stride(), 0);
    corner = part_end() == size.width ? Point{0, corner.y + 1} : Point{part_end(), corner.y};
  };
  cells_.for_each_run([&](Point start, std::int64_t length) {
    Point cell = start - window_.corner();
    for (const std::int64_t end = cell.x + length; cell.x < end;) {
      while (corner.y < cell.y || part_end() <= cell.x) finish_part();
      const std::int64_t count = std::min(end, part_end()) - cell.x;
      bits::fill(part.data(), cell.x - corner.x, count);
      cell.x += count;
    }
  });
  while (corner.y < size.height) finish_part();
}

Board allocate_image(Input& input, Location header, Size size, std::uint64_t least_bytes,
                     std::uint64_t max_memory) {
  input.at(header, [&] {
    runtime::require_memory(board_bytes(size), max_memory, "a " + to_string(size) + " image");
  });
  if (input.look_ahead(least_bytes).size() < least_bytes) fail_cut_off(input, header, size);
  return input.at(header, [&] { return Board(size, max_memory); });
}

void take_pixels(Board pixels, bool varied, ParsedPattern& parsed, const Input& input,
                 const ReadSettings& options) {
  if (const std::int64_t cell = options.interpretation.cell_pixels().value_or(1); cell > 1) {
    pixels = input.at(parsed.where, [&] { return sample_cells(pixels, cell, options.max_memory); });
  }
  const bool is_ours = parsed.rule.has_value();
  if (!is_ours && options.on_warning) {
    const std::string doubts = doubts_about(pixels, varied, options.interpretation);
    if (!doubts.empty()) input.warn(parsed.where, doubts);
  }
  parsed.size = pixels.size();
  parsed.pattern.cells = CellSet(std::move(pixels));
}

void fail_cut_off(const Input& input, Location where, Size size) {
  input.fail(where, "the file is cut off: it ends before the " + to_string(size) + " image does");
}

}  // namespace lanelife::io
