#include "verify/run/board_operations.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <lanelife/soup.hpp>

#include "board/bits.hpp"
#include "board/operations.hpp"
#include "board/storage.hpp"

namespace lanelife::verify {
namespace {

void for_each_cell(Size size, const auto& visit) {
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) visit(Point{x, y});
  }
}

bool is_alive(const Board& board, Point cell) { return bits::get(board.row(cell.y), cell.x); }

std::string describe_box(const std::optional<Box>& box) {
  return box ? to_string(box->size()) + " at " + to_string(box->corner()) : "none";
}

/// The corners, and a cell in each word, or in about 64 words of a larger board.
std::vector<Point> scattered_cells(Size size) {
  const auto [width, height] = size;
  std::vector<Point> cells{{0, 0}, {width - 1, 0}, {0, height - 1}, {width - 1, height - 1}};
  std::minstd_rand random(static_cast<std::uint32_t>(width + height));
  const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random()) % end; };
  const auto words = static_cast<std::int64_t>(words_per_row(width));
  for (std::int64_t i = 0; i < words * height; i += 1 + below(words * height / 32 + 1)) {
    cells.emplace_back(std::min(i % words * 64 + below(64), width - 1), i / words);
  }
  return cells;
}

struct BooleanOperator {
  const char* name;
  std::optional<PasteMode> mode;  ///< None for invert().
  unsigned results;               ///< Bit 2 * cell + pattern.
};

constexpr std::array<BooleanOperator, 6> boolean_operators{{{"paste", PasteMode::copy, 0b1010},
                                                            {"&=", PasteMode::bit_and, 0b1000},
                                                            {"|=", PasteMode::bit_or, 0b1110},
                                                            {"^=", PasteMode::bit_xor, 0b0110},
                                                            {"-=", PasteMode::and_not, 0b0100},
                                                            {"invert", std::nullopt, 0b0011}}};

/// Each of its checks returns what is wrong, or nothing.
class OperationChecks {
 public:
  using Cause = std::optional<std::string>;

  OperationChecks(const kernel::BoardOperations& operations, system::GuardedPool& pool,
                  const Board& cells, const Setup& setup)
      : operations_(operations),
        pool_(pool),
        setup_(setup),
        cells_(cells),
        soup_(soup(cells.size())),
        board_(pool, cells.size(), setup),
        other_(pool, cells.size(), {.padding = setup.other_padding, .at_start = setup.at_start}, 8,
               1) {}

  [[nodiscard]] Cause measuring() const {
    std::uint64_t alive = 0;
    std::optional<Box> box;
    for_each_cell(cells_.size(), [&](Point cell) {
      if (!is_alive(cells_, cell)) return;
      ++alive;
      const Box around{cell.x, cell.y, cell.x, cell.y};
      if (!box || !box->contains(cell)) box = enclosing(box.value_or(around), around);
    });
    board_.assign(cells_, Tails::noise);
    if (const std::uint64_t counted = population(operations_, board_.view()); counted != alive) {
      return "population gave " + std::to_string(counted) + ", not " + std::to_string(alive);
    }
    if (Cause cause = wrong_box(box)) return cause;

    board_.assign(Board(cells_.size()), Tails::noise);
    for (const Point cell : scattered_cells(cells_.size())) {
      board_.view().set(cell);
      if (Cause cause = wrong_box(Box{cell.x, cell.y, cell.x, cell.y})) return cause;
      board_.view().set(cell, false);
    }
    return std::nullopt;
  }

  [[nodiscard]] Cause comparing() const {
    board_.assign(cells_, Tails::noise);
    other_.assign(cells_, Tails::noise);
    const auto equal = [&] { return are_equal(operations_, board_.view(), other_.view()); };
    if (!equal()) return "== found a difference between equal boards";
    for (const Point cell : scattered_cells(cells_.size())) {
      other_.view().set(cell, !is_alive(cells_, cell));
      if (equal()) return "== missed a difference at cell " + to_string(cell);
      other_.view().set(cell, is_alive(cells_, cell));
    }
    return std::nullopt;
  }

  [[nodiscard]] Cause combining() const {
    other_.assign(soup_, Tails::noise);
    Board expected(cells_.size());
    for (const auto& [name, mode, results] : boolean_operators) {
      for_each_cell(cells_.size(), [&, table = results](Point cell) {
        const int inputs = 2 * int{is_alive(cells_, cell)} + int{is_alive(soup_, cell)};
        bits::set(expected.row(cell.y), cell.x, (table >> inputs & 1) != 0);
      });
      board_.assign(cells_, Tails::noise);
      if (mode) {
        paste(operations_, other_.view(), board_.view(), {}, *mode);
      } else {
        invert(operations_, board_.view());
      }
      if (Cause cause = wrong_cells(board_, expected, name)) return cause;
    }
    return wrong_cells(other_, soup_, "being the pattern of each operator");
  }

  [[nodiscard]] Cause converting() const {
    const auto [width, height] = cells_.size();
    const auto stride = static_cast<std::size_t>(width + setup_.other_padding);
    const std::size_t length = (height - 1) * stride + width;
    const std::span<std::uint64_t> words = pool_.take(length / 8 + 1, 2).words();
    const std::span memory(reinterpret_cast<std::uint8_t*>(words.data()), words.size_bytes());
    const std::size_t start = setup_.at_start != 0 ? 0 : memory.size() - length;
    const auto index = [&](Point cell) { return start + cell.y * stride + cell.x; };

    constexpr std::uint8_t filler = 0xA6;
    std::ranges::fill(memory, filler);
    std::vector<std::uint8_t> expected(memory.size(), filler);
    for_each_cell(cells_.size(), [&](Point cell) {
      expected[index(cell)] = is_alive(cells_, cell);
      // Any one bit makes a cell alive.
      memory[index(cell)] =
          static_cast<std::uint8_t>(expected[index(cell)] << (cell.x + cell.y) % 8);
    });
    board_.assign(soup_, Tails::noise);
    pack_bytes(operations_, memory.subspan(start, length), stride, board_.view());
    if (Cause cause = wrong_cells(board_, cells_, "pack_bytes")) return cause;

    std::ranges::fill(memory, filler);
    unpack_bytes(operations_, board_.view(), memory.subspan(start, length), stride);
    const auto [actual, wanted] = std::ranges::mismatch(memory, expected);
    if (actual == memory.end()) return std::nullopt;
    return "unpack_bytes left " + std::to_string(*actual) + " in byte " +
           std::to_string(&*actual - &memory[start]) + ", not " + std::to_string(*wanted);
  }

  [[nodiscard]] Cause counting_eights() const {
    board_.assign(cells_, Tails::noise);
    // The rows beside the guard page, which a stray read would meet.
    const std::int64_t rows = std::min(cells_.height(), kernel::most_counted_rows);
    const std::int64_t top = setup_.at_start != 0 ? 0 : cells_.height() - rows;
    const ConstBoardView part(board_.view().row(top), {cells_.width(), rows},
                              board_.view().stride());
    std::vector<int> in_column(cells_.width());
    for_each_cell(part.size(), [&](Point cell) {
      in_column[cell.x] += is_alive(cells_, cell + Point{0, top});
    });

    const std::int64_t width = cells_.width();
    for (const Box columns : {Box{0, 0, width - 1, 0}, Box{-71, 0, width + 130, 0},
                              Box{width / 3, 0, width - 1 - width / 4, 0}}) {
      if (Cause cause = wrong_counts(part, columns, in_column)) return cause;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Cause wrong_counts(ConstBoardView part, Box columns,
                                   const std::vector<int>& in_column) const {
    const auto words = static_cast<std::int64_t>(words_per_row(columns.size().width));
    std::vector<kernel::Word> counts(words + 1, ~kernel::Word{0});
    operations_.count_eights(kernel_cells(part), columns.left, words, counts.data());
    if (counts.back() != ~kernel::Word{0}) return "count_eights wrote past its last word";
    for (std::int64_t byte = 0; byte < 8 * words; ++byte) {
      const std::int64_t left = columns.left + 8 * byte;
      std::uint64_t alive = 0;
      for (std::int64_t x = std::max<std::int64_t>(left, 0); x < std::min(left + 8, part.width());
           ++x) {
        alive += in_column[x];
      }
      const std::uint64_t counted = counts[byte / 8] >> byte % 8 * 8 & 0xFF;
      if (counted == alive) continue;
      return "count_eights gave " + std::to_string(counted) + " from column " +
             std::to_string(left) + ", not " + std::to_string(alive);
    }
    return std::nullopt;
  }

  [[nodiscard]] Cause wrong_box(const std::optional<Box>& expected) const {
    const std::optional<Box> box = bounding_box(operations_, board_.view());
    if (box == expected) return std::nullopt;
    return "bounding_box gave " + describe_box(box) + ", not " + describe_box(expected);
  }

  static Cause wrong_cells(const GuardedBoard& board, const Board& expected, const char* action) {
    const std::optional<Fault> fault = board.inspect(Tails::noise, expected);
    return fault ? Cause(fault->cause + " after " + action) : std::nullopt;
  }

  const kernel::BoardOperations& operations_;
  system::GuardedPool& pool_;
  const Setup& setup_;
  const Board& cells_;
  Board soup_;
  GuardedBoard board_;
  GuardedBoard other_;
};

}  // namespace

std::optional<Fault> check_operations(const kernel::BoardOperations& operations,
                                      system::GuardedPool& pool, const Board& cells,
                                      const Setup& setup) {
  const OperationChecks checks(operations, pool, cells, setup);
  for (const auto check :
       {&OperationChecks::measuring, &OperationChecks::comparing, &OperationChecks::combining,
        &OperationChecks::converting, &OperationChecks::counting_eights}) {
    if (const OperationChecks::Cause cause = (checks.*check)()) return Fault{*cause};
  }
  return std::nullopt;
}

}  // namespace lanelife::verify
