#include "verify/plugin/plugin_board.hpp"

#include <algorithm>
#include <utility>

#include <lanelife/error.hpp>

#include "board/bits.hpp"

namespace lanelife::verify {
namespace {

std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

std::size_t stride_for(const Plugin& plugin, Size size) {
  if (!plugin.supports(size)) {
    throw Error(ErrorCode::unsupported,
                "plugin '" + plugin.name() + "' does not support a " + to_string(size) + " board");
  }
  return round_up(words_per_row(size.width), plugin.descriptor().alignment / 8);
}

std::uint64_t* aligned(std::uint64_t* words) {
  return reinterpret_cast<std::uint64_t*>(
      round_up(reinterpret_cast<std::uintptr_t>(words), max_alignment));
}

}  // namespace

PluginBoard::PluginBoard(Plugin plugin, ConstBoardView cells)
    : plugin_(std::move(plugin)),
      size_(cells.size()),
      stride_(stride_for(plugin_, size_)),
      memory_(Size{64, 2 * (stride_ * size_.height + max_alignment / 8)}),
      cells_(aligned(memory_.data())),
      spare_(aligned(cells_ + stride_ * size_.height)) {
  assign(cells);
}

void PluginBoard::assign(ConstBoardView cells) {
  if (cells.size() != size_) {
    throw Error(ErrorCode::invalid_argument, "cannot assign " + to_string(cells.size()) +
                                                 " cells to a " + to_string(size_) + " board");
  }
  const std::size_t last = words_per_row(size_.width) - 1;
  for (std::int64_t y = 0; y < size_.height; ++y) {
    std::uint64_t* row = cells_ + y * stride_;
    std::copy_n(cells.row(y), last, row);
    row[last] = cells.row(y)[last] & bits::tail_mask(size_.width);
  }
}

void PluginBoard::step(std::uint64_t generations) {
  if (const auto many = plugin_.descriptor().step_many; many != nullptr && generations > 1) {
    many(cells_, spare_, size_.width, size_.height, stride_, generations);
    return;
  }
  for (; generations > 0; --generations) {
    plugin_.entry()(cells_, spare_, size_.width, size_.height, stride_);
    std::swap(cells_, spare_);
  }
}

}  // namespace lanelife::verify
