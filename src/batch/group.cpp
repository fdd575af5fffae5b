#include "batch/group.hpp"

#include <algorithm>

#include "runtime/memory.hpp"

namespace lanelife::batch {
namespace {

/// The generations that the cells may drift before they are copied back. More would crowd the
/// cache.
constexpr std::int64_t most_drift = 32;

/// Room for the halo, and for packing. An odd count spreads a column over the sets of a cache.
std::int64_t vectors_in_row(Size size) {
  return std::max(size.width + 2, (size.width + 7) / 8 * 8) | 1;
}

/// The sweep takes rows in pairs. What it makes of a spare one is overwritten by the next halo.
std::int64_t swept_rows(Size size) { return size.height + size.height % 2; }

std::vector<kernel::HaloCopy> list_halo(const Edges& edges, Size size, std::ptrdiff_t lanes) {
  const auto offset = [&](Point cell) {
    return static_cast<std::int32_t>((cell.y * vectors_in_row(size) + cell.x) * lanes);
  };
  std::vector<kernel::HaloCopy> copies;
  for (std::int64_t y = -1; y <= size.height; ++y) {
    const bool whole_row = y == -1 || y == size.height;
    for (std::int64_t x = -1; x <= size.width; x += whole_row ? 1 : size.width + 1) {
      copies.push_back({offset({x, y}), offset(edges.cell_at({x, y}, size).value_or(Point{}))});
    }
  }
  return copies;
}

}  // namespace

std::uint64_t Group::bytes(const kernel::Kernel& kernel, Size size) {
  const std::uint64_t vectors =
      runtime::saturating_product(vectors_in_row(size) + 1, swept_rows(size) + 2 + most_drift);
  return runtime::saturating_product(vectors, kernel.lanes * sizeof(Word));
}

Group::Group(const kernel::Kernel& kernel, const Bounds& board)
    : kernel_(kernel),
      size_(board.size),
      has_dead_edges_(board.edges == Edges::dead()),
      pitch_(vectors_in_row(size_) * kernel_.lanes),
      halo_(list_halo(board.edges, size_, kernel_.lanes)),
      memory_(bytes(kernel_, size_) / sizeof(Word)),
      undrifted_(memory_.data() + most_drift * (pitch_ + kernel_.lanes)),
      corner_(undrifted_) {}

kernel::StripArea Group::area() const { return {corner_, pitch_, size_.width, size_.height}; }

// The kernel packs a board into every bit, so the first board is repeated in the spare ones.
Group::Sources Group::sources(std::span<const Move> boards) const {
  Sources all;
  const auto rest = std::ranges::transform(boards, all.begin(), &Move::from).out;
  std::fill(rest, all.begin() + capacity(kernel_), boards.front().from);
  return all;
}

void Group::pack(std::span<const Move> boards) {
  corner_ = undrifted_;
  kernel_.pack_boards(sources(boards).data(), area());
}

void Group::unpack(std::span<const Move> boards) {
  std::array<Word*, most_boards> targets;
  const auto rest = std::ranges::transform(boards, targets.begin(), &Move::to).out;
  std::fill(rest, targets.begin() + capacity(kernel_), boards.front().to);
  kernel_.unpack_boards(area(), sources(boards).data(), targets.data());
}

// The spare bits take the first board's rule, as they do its cells, since they are unpacked too.
void Group::pack_rules(std::span<const Move> boards) {
  for (std::ptrdiff_t lane = 0; lane < kernel_.lanes; ++lane) {
    std::array<Word, 9> birth{};
    std::array<Word, 9> survival{};
    for (int bit = 0; bit < 64; ++bit) {
      const std::size_t board = board_at(lane, bit);
      const Counts counts = life_like_counts(*boards[board < boards.size() ? board : 0].rule);
      for (std::size_t count = 0; count < birth.size(); ++count) {
        birth[count] |= Word{counts.birth >> count & 1} << bit;
        survival[count] |= Word{counts.survival >> count & 1} << bit;
      }
    }
    for (std::size_t count = 0; count < birth.size(); ++count) {
      rules_.birth[count][lane] = birth[count];
      rules_.survival[count][lane] = survival[count];
    }
  }
}

void Group::step(const engine::CompiledRule* common) {
  if (corner_ == memory_.data()) {
    std::copy_backward(corner_, corner_ + size_.height * pitch_,
                       undrifted_ + size_.height * pitch_);
    corner_ = undrifted_;
  }
  const Word mask = has_dead_edges_ ? 0 : ~Word{0};
  kernel_.fill_group_halo(corner_, halo_.data(), std::ssize(halo_), mask);
  corner_ -= pitch_ + kernel_.lanes;
  const kernel::StripArea swept{corner_, pitch_, size_.width, swept_rows(size_)};
  if (common != nullptr) return common->strips(swept, nullptr, 0);
  kernel::Program program{};
  program.rule_masks = &rules_;
  kernel_.sweep_own_rules(program, swept, nullptr, 0);
}

void Group::copy_from(const Group& other) {
  corner_ = undrifted_;
  std::copy_n(other.corner_, size_.height * pitch_, corner_);
}

Group::Marks Group::differences(const Group& other) const {
  Marks marks;
  kernel_.compare_groups(area(), other.corner_, marks.lanes.data());
  return marks;
}

}  // namespace lanelife::batch
