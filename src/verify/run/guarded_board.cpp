#include "verify/run/guarded_board.hpp"

#include <algorithm>
#include <bit>

#include "board/bits.hpp"

namespace lanelife::verify {

std::optional<Point> first_difference(const Board& a, const Board& b) {
  for (std::int64_t y = 0; y < a.height(); ++y) {
    for (std::size_t word = 0; word < a.stride(); ++word) {
      const std::uint64_t difference = a.row(y)[word] ^ b.row(y)[word];
      if (difference != 0) return Point{word * 64 + std::countr_zero(difference), y};
    }
  }
  return std::nullopt;
}

/// Where the rows lie between the guards, in words.
struct GuardedBoard::Placement {
  std::size_t stride;
  std::size_t gap;
  std::size_t extent;  ///< Of the rows and the gap.
  bool at_start;

  Placement(Size size, const Setup& setup, std::size_t unit) : at_start(setup.at_start != 0) {
    const std::size_t row = (words_per_row(size.width) + unit - 1) / unit * unit;
    stride = row + setup.padding * unit;
    gap = setup.gap * unit;
    extent = (size.height - 1) * stride + row + gap;
  }

  [[nodiscard]] std::uint64_t* first_word(std::span<std::uint64_t> memory) const {
    return memory.data() + (at_start ? gap : memory.size() - extent);
  }
};

GuardedBoard::GuardedBoard(system::GuardedPool& pool, Size size, const Setup& setup,
                           std::size_t alignment, std::size_t slot)
    : GuardedBoard(pool, size, Placement(size, setup, alignment / 8), slot) {}

GuardedBoard::GuardedBoard(system::GuardedPool& pool, Size size, const Placement& placement,
                           std::size_t slot)
    : memory_(pool.take(placement.extent, slot)),
      view_(placement.first_word(memory_.words()), size, placement.stride),
      salt_(slot) {
  for (std::uint64_t& word : memory_.words()) word = noise_at(&word);
}

/// A hash of the word's distance from the board, so that a case replays alike whatever the size of
/// a page.
std::uint64_t GuardedBoard::noise_at(const std::uint64_t* word) const {
  constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
  const std::uint64_t index = word - view_.data();
  const std::uint64_t spread = (index + ((salt_ + 1) << 32)) * golden_ratio;
  return (spread ^ spread >> 29) * golden_ratio ^ spread >> 32;
}

std::uint64_t GuardedBoard::tail(std::int64_t y, Tails tails) const {
  return tails == Tails::zero ? 0 : noise_at(view_.row(y) + words_per_row(view_.width()) - 1);
}

void GuardedBoard::assign(const Board& cells, Tails tails) const {
  for (std::int64_t y = 0; y < cells.height(); ++y) {
    std::uint64_t& last = *(std::copy_n(cells.row(y), cells.stride(), view_.row(y)) - 1);
    last = bits::merge(tail(y, tails), last, bits::tail_mask(cells.width()));
  }
}

std::optional<Fault> GuardedBoard::inspect(Tails tails, const Board& expected) const {
  Board actual{ConstBoardView(view_)};
  std::optional<std::string> cause = stray_write();
  if (!cause) cause = wrong_tail(tails);
  if (const auto cell = first_difference(actual, expected); cell && !cause) {
    cause = "cell " + to_string(*cell) +
            (actual.get(*cell) ? " is alive and should be dead" : " is dead and should be alive");
  }
  if (!cause) return std::nullopt;
  return Fault{*cause, std::move(actual)};
}

std::optional<std::string> GuardedBoard::stray_write() const {
  const auto first_changed = [&](const std::uint64_t* from, const std::uint64_t* end) {
    return std::find_if(from, end, [&](const auto& word) { return word != noise_at(&word); });
  };
  const std::span<const std::uint64_t> all = memory_.words();
  if (const auto* word = first_changed(all.data(), view_.data()); word != view_.data()) {
    return "wrote before the board, at word " + std::to_string(word - view_.data());
  }
  for (std::int64_t y = 0; y < view_.height(); ++y) {
    const std::uint64_t* row = view_.row(y);
    const auto* end = y + 1 < view_.height() ? view_.row(y + 1) : all.data() + all.size();
    if (const auto* word = first_changed(row + words_per_row(view_.width()), end); word != end) {
      return "wrote past the end of row " + std::to_string(y) + ", at its word " +
             std::to_string(word - row);
    }
  }
  return std::nullopt;
}

std::optional<std::string> GuardedBoard::wrong_tail(Tails tails) const {
  for (std::int64_t y = 0; y < view_.height(); ++y) {
    const std::uint64_t last = view_.row(y)[words_per_row(view_.width()) - 1];
    if (((last ^ tail(y, tails)) & ~bits::tail_mask(view_.width())) == 0) continue;
    return (tails == Tails::zero ? "left bits set" : "changed bits") +
           (" past the width in row " + std::to_string(y));
  }
  return std::nullopt;
}

}  // namespace lanelife::verify
