#include "engine/patches/glider_search.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "board/storage.hpp"

namespace lanelife::engine {
namespace {

using kernel::Word;

constexpr std::int64_t no_lead = INT64_MIN / 2;

struct Outermost {
  std::int64_t lead = no_lead;
  const Patch* patch = nullptr;
};

std::int64_t most_lead_in(const Patch& patch, Point heading) {
  return lead_of(front_of(patch.box(), heading), heading);
}

/// The greatest lead of a live cell in the rows, or `least` if that is more. Each row of a band is
/// shifted one further than the last, so that cells of equal lead fall in the same bit:
///
///   . . # .
///     . # . .      and their OR is  . . # . # .
///       . . # .
std::int64_t greatest_lead_in(const Patch& patch, Point heading, std::int64_t least,
                              const auto& row_at) {
  constexpr int last = kernel::band_rows - 1;
  std::int64_t most = most_lead_in(patch, heading);
  for (int band = 0; band < kernel::patch_bands && most > least; ++band) {
    const int top = kernel::band_rows * (heading.y > 0 ? kernel::patch_bands - 1 - band : band);
    Word diagonals = 0;
    if (heading.x == heading.y) {
      for (int y = 0; y <= last; ++y) diagonals |= row_at(top + y) << y;
    } else {
      for (int y = 0; y <= last; ++y) diagonals |= row_at(top + y) << (last - y);
    }
    static_assert(kernel::patch_width + last == 63);
    const int behind =
        heading.x > 0 ? std::countl_zero(diagonals) - 1 : std::countr_zero(diagonals);
    least = std::max(least, diagonals == 0 ? least : most - behind);
    most -= kernel::band_rows;
  }
  return least;
}

std::int64_t greatest_lead_in(const Patch& patch, int parity, Point heading,
                              std::int64_t least = no_lead) {
  return greatest_lead_in(patch, heading, least, [&](int y) { return patch.rows(parity)[y]; });
}

/// A live cell with this lead, which must be the patch's greatest.
Point cell_with_lead(const Patch& patch, int parity, Point heading, std::int64_t lead) {
  const std::int64_t behind = most_lead_in(patch, heading) - lead;
  const std::int64_t rows_behind = std::max<std::int64_t>(behind - (kernel::patch_width - 1), 0);
  const Point front = front_of(patch.box(), heading) - patch.corner;
  Point cell = front - Point{(behind - rows_behind) * heading.x, rows_behind * heading.y};
  while (!bits::get(&patch.rows(parity)[cell.y], cell.x))
    cell = cell + Point{heading.x, -heading.y};
  return patch.corner + cell;
}

/// The search for one heading.
class Peeler {
 public:
  Peeler(const GliderSearch& search, Point heading) : search_(search), heading_(heading) {}

  /// Returns whether it had to look at the patches that sleep.
  bool run(const GliderSearch::Taker& take) {
    // Most searches end at the first cell, so that one is found without a heap.
    Outermost first;
    for (const Patch* patch : search_.awake) {
      const std::int64_t lead = greatest_lead_in(*patch, search_.parity, heading_, first.lead);
      if (lead > first.lead) first = {lead, patch};
    }
    std::optional<Glider> glider = glider_at(first);
    if (!glider) return false;
    heap_.reserve(search_.awake.size());
    for (const Patch* patch : search_.awake)
      heap_.push_back({most_lead_in(*patch, heading_), patch});
    std::ranges::make_heap(heap_, {}, &Candidate::most_lead);
    const std::int64_t asleep = lead_of_sleepers();

    // Gliders that fly side by side leave together. A sleeping patch may gain one more in its other
    // generation.
    std::array<Glider, most_abreast> peeled;
    std::size_t count = 0;
    std::int64_t rear = INT64_MAX;
    const auto has_gap = [&](std::int64_t lead) { return rear - lead > FreeGliders::least_gap; };
    while (glider && count < peeled.size()) {
      rear = std::min(rear, glider->rear());
      if (!has_gap(asleep)) break;
      flip(peeled[count++] = *glider);
      const Outermost next = outermost_awake();
      if (has_gap(next.lead)) {
        if (!take(std::span(peeled).first(count))) break;
        count = 0;
      }
      glider = glider_at(next);
    }
    for (const Glider& kept : std::span(peeled).first(count)) flip(kept);
    return true;
  }

 private:
  struct Candidate {
    std::int64_t most_lead;  ///< No live cell of the patch has more.
    const Patch* patch;
  };

  /// A glider's 3 by 3 cells and three more on each side. Two gliders of one heading that are so
  /// far apart never share a neighbour, in any phases.
  static constexpr int clearing = 4;
  /// A larger formation stays in the patches. This bounds the work of a search that frees nothing.
  static constexpr std::size_t most_abreast = 32;
  /// The outermost cell is within one of the centre.
  static constexpr int radius = clearing + 1;
  using Surroundings = std::array<Word, 2 * radius + 1>;

  Outermost outermost_awake() {
    while (!heap_.empty()) {
      const Patch& patch = *heap_.front().patch;
      const std::int64_t lead = greatest_lead_in(patch, search_.parity, heading_);
      if (lead == heap_.front().most_lead) {
        if (lead == no_lead) break;
        return {lead, &patch};
      }
      std::ranges::pop_heap(heap_, {}, &Candidate::most_lead);
      heap_.back().most_lead = lead;
      std::ranges::push_heap(heap_, {}, &Candidate::most_lead);
    }
    return {};
  }

  [[nodiscard]] std::int64_t lead_of_sleepers() const {
    std::int64_t lead = no_lead;
    search_.map.for_each([&](const Patch& patch) {
      if (patch.woken_for == search_.pass) return;
      lead = greatest_lead_in(patch, search_.parity, heading_, lead);
    });
    return lead;
  }

  /// On the plane, every patch is of full size.
  [[nodiscard]] Surroundings around(const Patch& patch, Point cell) const {
    using kernel::patch_rows, kernel::patch_width;
    const Point within = cell - patch.corner;
    Surroundings rows{};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t from_north = patch_rows + within.y - radius + i;
      const auto row = [&](std::size_t x) {
        return patch.neighbours[from_north / patch_rows * 3 + x]
            ->generations[search_.parity][from_north % patch_rows];
      };
      rows[i] = (row(0) >> (patch_width - radius) | row(1) << radius) >> within.x |
                row(2) << (patch_width + radius - within.x);
    }
    return rows;
  }

  [[nodiscard]] std::optional<Glider> glider_at(const Outermost& outermost) const {
    if (outermost.lead == no_lead) return std::nullopt;
    const Point tip = cell_with_lead(*outermost.patch, search_.parity, heading_, outermost.lead);
    const Surroundings rows = around(*outermost.patch, tip);
    // These cells are in the clearing wherever the centre is, and they hold the whole glider.
    Word near = 0;
    for (int y = radius - 3; y <= radius + 3; ++y)
      near = near << 7 | bits::read(&rows[y], radius - 3, 7);
    if (std::popcount(near) != Glider::population) return std::nullopt;
    const auto is_there_alone = [&](const Glider& glider) {
      const Point corner = tip - Point{radius, radius};
      Surroundings others = rows;
      for (const Point cell : glider.cells())
        others[cell.y - corner.y] ^= Word{1} << (cell.x - corner.x);
      const Point first = glider.centre - corner - Point{clearing, clearing};
      return std::ranges::none_of(
          std::span(others).subspan(first.y, 2 * clearing + 1),
          [&](Word row) { return bits::read(&row, first.x, 2 * clearing + 1) != 0; });
    };
    for (const Point ahead : {heading_, Point{heading_.x, 0}, Point{0, heading_.y}}) {
      for (int phase = 0; phase < Glider::period; ++phase) {
        const Glider glider{tip - ahead, heading_, phase};
        if (is_there_alone(glider)) return glider;
      }
    }
    return std::nullopt;
  }

  void flip(const Glider& glider) const {
    for (const Point cell : glider.cells()) {
      Patch& patch = *search_.map.find(search_.map.index_of(cell));
      patch.rows(search_.parity)[cell.y - patch.corner.y] ^= Word{1} << (cell.x - patch.corner.x);
    }
  }

  const GliderSearch& search_;
  Point heading_;
  std::vector<Candidate> heap_;
};

}  // namespace

bool have_caught_up(const PatchMap& map, std::span<Patch* const> patches,
                    const FreeGliders& gliders) {
  if (gliders.size() == 0 || !map.extent()) return false;
  const Box extent = *map.extent();
  if (!FreeGliders::home.contains(extent)) return true;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const Point heading = headings[i];
    const std::int64_t safe = gliders.greatest_safe_lead(i);
    if (lead_of(front_of(extent, heading), heading) <= safe) continue;
    for (const Patch* patch : patches) {
      const auto in_either = [&](int y) { return patch->rows(0)[y] | patch->rows(1)[y]; };
      if (greatest_lead_in(*patch, heading, safe, in_either) > safe) return true;
    }
  }
  return false;
}

std::uint64_t GliderSearch::run(const Taker& take) const {
  std::uint64_t looked_at = 0;
  if (!map.extent() || !FreeGliders::home.contains(*map.extent())) return looked_at;
  for (const Point heading : headings) {
    looked_at += awake.size();
    if (Peeler(*this, heading).run(take)) looked_at += map.size();
  }
  return looked_at;
}

}  // namespace lanelife::engine
