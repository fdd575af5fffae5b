#include "batch/stack.hpp"

#include <algorithm>
#include <array>

namespace lanelife::batch {
namespace {

// A stack stays in the L1 cache.
constexpr std::size_t most_stacked_boards = 128;
constexpr std::size_t most_stacked_rows = 2560;
constexpr std::int64_t most_rows_of_stacked_board = 100;

}  // namespace

bool StackStepper::suits(const Bounds& board, std::int64_t lanes) {
  const auto [width, height] = board.size;
  // The sweep takes two vectors of rows at a time.
  return lanes > 1 && engine::are_plain(board.edges) && width <= 64 && 2 <= height &&
         height <= most_rows_of_stacked_board && height % (2 * lanes) != 0;
}

void StackStepper::advance(const engine::CompiledRule& rule, kernel::Word* first, std::size_t count,
                           std::uint64_t generations) const {
  const std::size_t most = std::min<std::int64_t>(
      most_stacked_boards, most_stacked_rows / plan_.board.size.height / 16 * 16);
  for (std::size_t done = 0; done < count; done += most) {
    const auto boards = static_cast<std::ptrdiff_t>(std::min(count - done, most));
    for (std::uint64_t left = generations; left > 0; --left) {
      step(rule, first + done * plan_.board.size.height, boards);
    }
  }
}

void StackStepper::step(const engine::CompiledRule& rule, kernel::Word* first,
                        std::ptrdiff_t count) const {
  const auto [width, height] = plan_.board.size;
  const std::ptrdiff_t copied = plan_.is_dead ? 5 : 4;
  alignas(64) std::array<kernel::Word, 5 * most_stacked_boards> edges;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const kernel::Word* const board = first + i * height;
    kernel::Word* const copy = edges.data() + i * copied;
    std::copy_n(board + height - 2, 2, copy);
    copy[2] = 0;
    std::copy_n(board, 2, copy + copied - 2);
  }
  engine::step_short_rows(plan_, rule, {first, {width, count * height}, 1}, 1);
  engine::step_short_rows(plan_, rule, {edges.data(), {width, count * copied}, 1}, 1);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    first[i * height] = edges[i * copied + copied - 2];
    first[i * height + height - 1] = edges[i * copied + 1];
  }
}

}  // namespace lanelife::batch
