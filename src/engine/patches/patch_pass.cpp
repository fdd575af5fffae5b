// Advances patches a vector at a time, in the columns that kernels/layouts/patch_column.hpp draws.
#include "engine/patches/patch_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "board/bits.hpp"

namespace lanelife::engine {
namespace {

using kernel::band_rows;
using kernel::patch_bands;
using kernel::patch_halo;
using kernel::patch_rows;
using kernel::Word;

/// Three generations of a column.
using ThreeColumns =
    std::array<std::array<Word, kernel::patch_column_rows * kernel::most_lanes>, 3>;

/// One patch's words in a column. Row 0 is the patch's first.
struct Lane {
  Word* column;
  std::ptrdiff_t lanes;

  Word& operator[](int y) const { return column[(patch_halo + y) * lanes]; }
};

// These do for the whole of an irregular patch what the kernel does for the others, and more.

void gather_irregular(const Patch& patch, int parity, Lane lane) {
  // A negative `y` counts from the bottom.
  const auto join = [&](int west, int y) {
    const auto row = [&](int place) {
      const Patch& from = patch.neighbour(place);
      return from.rows(parity)[y < 0 ? from.height + y : y];
    };
    return row(west) >> (patch.neighbour(west).width - patch_halo) | row(west + 1) << patch_halo |
           row(west + 2) << (patch_halo + patch.width);
  };
  for (int y = -patch_halo; y < 0; ++y) lane[y] = join(Place::north_west, y);
  for (int y = 0; y < patch.height; ++y) lane[y] = join(Place::west, y);
  for (int y = 0; y < patch_halo; ++y) lane[patch.height + y] = join(Place::south_west, y);
}

void clear_beyond_edges(const Patch& patch, Lane lane) {
  if (has(patch.beyond, Place::north)) lane[-1] = 0;
  if (has(patch.beyond, Place::south)) lane[patch.height] = 0;
  Word dead = 0;
  if (has(patch.beyond, Place::west)) dead |= Word{1} << (patch_halo - 1);
  if (has(patch.beyond, Place::east)) dead |= Word{1} << (patch_halo + patch.width);
  if (dead == 0) return;
  for (int y = -patch_halo; y < patch.height + patch_halo; ++y) lane[y] &= ~dead;
}

Bands wakes_of_irregular(const Patch& patch, Lane before, Lane after) {
  const auto reach = [&](int first, int end) {
    Word changed = 0;
    for (int y = first; y < end; ++y) changed |= before[y] ^ after[y];
    return patch.reach(first, end - 1, changed >> patch_halo & bits::low_mask(patch.width));
  };
  return reach(0, patch_halo) | reach(patch_halo, patch.height - patch_halo) |
         reach(patch.height - patch_halo, patch.height);
}

void trim(Patch& patch) {
  for (const int parity : {0, 1}) {
    for (int y = 0; y < patch_rows; ++y) {
      patch.rows(parity)[y] &= y < patch.height ? bits::low_mask(patch.width) : 0;
    }
  }
}

Patch& patch_of(const kernel::PatchPart& part) { return *static_cast<Patch*>(part.patch); }

/// Calls visit(patch, lane) for each that is irregular. Only a column of full height has any.
void for_each_irregular(kernel::PatchParts parts, std::ptrdiff_t lanes, auto visit) {
  for (int lane = 0; parts.rows == patch_rows && lane < lanes; ++lane) {
    if (!patch_of(parts.lanes[lane]).is_regular) visit(patch_of(parts.lanes[lane]), lane);
  }
}

/// Steps one gathered column after another, and writes the last two generations to the patches.
class ColumnStepper {
 public:
  ColumnStepper(const CompiledRule& rule, int parity, int generations)
      : rule_(rule),
        kernel_(rule.kernel()),
        lanes_(rule.lanes()),
        parity_(parity),
        last_(generations) {}

  void step(kernel::PatchParts parts, Word* gathered) {
    gathered_ = gathered;
    bool has_irregular = false;
    for_each_irregular(parts, lanes_,
                       [&](Patch& /*patch*/, int /*lane*/) { has_irregular = true; });

    // The generation before the pass is only compared with, so it needs no halo.
    if (last_ == 1) kernel_.gather_without_halos(parts, parity(-1), column(-1));
    for (int generation = 1; generation <= last_; ++generation) {
      const std::ptrdiff_t halo = last_ - generation;
      const std::ptrdiff_t top = (patch_halo - halo) * lanes_;
      rule_.words({column(generation - 1) + top, column(generation) + top, parts.rows + 2 * halo});
      if (!has_irregular) continue;
      for_each_irregular(parts, lanes_, [&](Patch& patch, int lane) {
        clear_beyond_edges(patch, at(generation, lane));
      });
    }

    std::array<Word, kernel::most_lanes> wakes;  // NOLINT(*-member-init)
    kernel_.find_wakes(column(last_ - 2), column(last_), parts.rows, wakes.data());
    if (last_ > 1) kernel_.scatter_patches(column(last_ - 1), parts, parity(last_ - 1));
    kernel_.scatter_patches(column(last_), parts, parity(last_));
    if (has_irregular) {
      for_each_irregular(parts, lanes_, [&](Patch& patch, int lane) {
        wakes[lane] = wakes_of_irregular(patch, at(last_ - 2, lane), at(last_, lane));
        trim(patch);
      });
    }
    // A patch may be in several lanes.
    for (const kernel::PatchPart& part : std::span(parts.lanes, lanes_)) {
      // Comparing with a generation from before an edit proves nothing.
      if (last_ > 1 || !patch_of(part).edited) patch_of(part).wakes = 0;
    }
    for (int lane = 0; lane < lanes_; ++lane) {
      const kernel::PatchPart& part = parts.lanes[lane];
      patch_of(part).wakes |=
          static_cast<Bands>(wakes[lane] << static_cast<unsigned>(part.first_row) / band_rows);
      patch_of(part).edited = false;
    }
  }

 private:
  [[nodiscard]] int parity(int generation) const { return (parity_ + generation) & 1; }
  /// The first generation of the pass, or one of the last three so far.
  Word* column(int generation) {
    return generation == 0 ? gathered_ : columns_[generation < 0 ? 0 : generation % 3].data();
  }
  Lane at(int generation, int lane) { return {column(generation) + lane, lanes_}; }

  const CompiledRule& rule_;
  const kernel::Kernel& kernel_;
  std::ptrdiff_t lanes_;
  int parity_;
  int last_;
  Word* gathered_ = nullptr;
  alignas(64) ThreeColumns columns_;
};

/// For each Patch::due, the bands from its first to its last.
constexpr auto spans = [] {
  std::array<std::uint8_t, 1 << patch_bands> all{};
  for (unsigned due = 1; due < all.size(); ++due) {
    all[due] = static_cast<std::uint8_t>(std::bit_width(due) - std::countr_zero(due));
  }
  return all;
}();

/// By the height of a part and then of the whole, in bands. A division would be slow.
constexpr auto parts_in = [] {
  std::array<std::array<std::uint8_t, patch_bands + 1>, patch_bands + 1> all{};
  for (int part = 1; part <= patch_bands; ++part) {
    for (int whole = 1; whole <= patch_bands; ++whole) {
      all[part][whole] = static_cast<std::uint8_t>((whole + part - 1) / part);
    }
  }
  return all;
}();

kernel::PatchPart part_from(Patch& patch, int first_band, int bands) {
  return {&patch, std::ptrdiff_t{band_rows} * std::min(first_band, patch_bands - bands)};
}

// These two give each of a vector's patches its rows, clear its `due`, and return the bands in a
// part.

/// The first patch has the most, and the others grow to fit.
int place_parts(std::span<kernel::PatchPart> parts) {
  const int bands = spans[patch_of(parts.front()).due];
  for (kernel::PatchPart& part : parts) {
    Patch& patch = patch_of(part);
    part = part_from(patch, std::countr_zero<unsigned>(std::exchange(patch.due, 0)), bands);
  }
  return bands;
}

/// With only `count` patches, the tall ones are split over the lanes to spare. A small pattern
/// takes little more than this one vector.
int share_out(std::span<kernel::PatchPart> parts, std::size_t count) {
  std::array<Patch*, kernel::most_lanes> patches{};
  int total = 0;
  bool are_regular = true;
  for (std::size_t i = 0; i < count; ++i) {
    patches[i] = &patch_of(parts[i]);
    total += spans[patches[i]->due];
    are_regular = are_regular && patches[i]->is_regular;
  }
  const auto fits = [&](int bands) {
    int lanes = 0;
    for (const Patch* patch : std::span(patches).first(count))
      lanes += parts_in[bands][spans[patch->due]];
    return lanes <= std::ssize(parts);
  };
  int bands = are_regular ? ((total - 1) >> std::countr_zero(parts.size())) + 1 : patch_bands;
  while (!fits(bands)) ++bands;

  auto next = parts.begin();
  for (Patch* patch : std::span(patches).first(count)) {
    const unsigned due = std::exchange(patch->due, 0);
    for (int first = std::countr_zero(due); due >> first != 0; first += bands) {
      *next++ = part_from(*patch, first, bands);
    }
  }
  std::fill(next, parts.end(), next[-1]);
  return bands;
}

}  // namespace

void PatchPass::begin_plan(std::size_t patches) {
  count_ = 0;
  if (woken_.size() > patches) return;
  const std::size_t room = patches + patches / 4 + 1;
  plan_.reserve(room / rule_.lanes() + 1);
  parts_.resize(room + kernel::most_lanes);
  woken_.resize(room);
}

void PatchPass::end_plan() {
  sort_into_columns();
  take_memory();
}

std::span<Patch* const> PatchPass::wake(std::span<Patch* const> changed) {
  Patch** const first = woken_.data() + count_;
  Patch** end = first;
  // Whether a patch is listed already is hard to predict, so there is no branch on it.
  const auto add = [&](Patch& patch, Bands bands) {
    const std::uint8_t before = patch.due;
    const auto after = static_cast<std::uint8_t>(before | bands);
    patch.due = after;
    *end = &patch;
    end += static_cast<int>(before == 0) & static_cast<int>(after != 0);
  };
  for (Patch* patch : changed) {
    const Bands wakes = patch->wakes;
    const auto add_three = [&](int west, auto bands_of) {
      if (!has(wakes, west + 1)) return;
      if (has(wakes, west)) add(patch->neighbour(west), bands_of(wakes));
      add(patch->neighbour(west + 1), bands_of(wakes >> kernel::bands_in_reach));
      if (has(wakes, west + 2))
        add(patch->neighbour(west + 2), bands_of(wakes >> 2 * kernel::bands_in_reach));
    };
    add_three(Place::north_west, [](Bands side) { return (side & 1) << (patch_bands - 1); });
    add_three(Place::west, [](Bands side) { return side >> 1; });
    add_three(Place::south_west, [](Bands side) { return side >> (patch_bands + 1) & 1; });
  }
  count_ = end - woken_.data();
  return {first, end};
}

// A counting sort, tallest first.
void PatchPass::sort_into_columns() {
  std::array<std::size_t, patch_bands + 1> next{};
  for (Patch* patch : patches()) {
    if (!patch->is_regular) patch->due = bits::low_mask(patch_bands);
    ++next[spans[patch->due]];
  }
  std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), std::size_t{0});
  for (Patch* patch : patches()) parts_[next[spans[patch->due]]++].patch = patch;

  const std::size_t lanes = rule_.lanes();
  plan_.clear();
  words_ = 0;
  for (std::size_t first = 0; first < count_; first += lanes) {
    const std::span<kernel::PatchPart> parts(&parts_[first], lanes);
    const int bands =
        first + lanes <= count_ ? place_parts(parts) : share_out(parts, count_ - first);
    plan_.push_back({{parts.data(), std::ptrdiff_t{bands} * band_rows}, words_});
    words_ += (bands * band_rows + 2 * patch_halo) * lanes;
  }
}

void PatchPass::take_memory() {
  const auto take = [&](std::uint64_t words) {
    gathered_ = columns_.take(words, [] { return "the pattern"; });
  };
  // Doubling, where there is room, saves making it again for each few patches more.
  const std::uint64_t held = columns_.bytes() / sizeof(Word);
  if (held < words_ && words_ < 2 * held) runtime::within_memory([&] { take(2 * held); });
  // The first pass over new patches steps them all, and later ones may step few.
  constexpr std::uint64_t negligible = 1 << 15;
  if (held > 8 * words_ + negligible) release_spare_memory();
  take(words_);
}

// Every patch is read before any is overwritten. Threads can share each of those two halves.
void PatchPass::run(int parity, int generations, runtime::ThreadPool& pool, int threads) {
  const std::ptrdiff_t lanes = rule_.lanes();
  const auto gather = [&](int thread) {
    for (std::size_t i = thread; i < plan_.size(); i += threads) {
      Word* const column = gathered_ + plan_[i].offset;
      rule_.kernel().gather_patches(plan_[i].parts, parity, column);
      for_each_irregular(plan_[i].parts, lanes, [&](const Patch& patch, int lane) {
        gather_irregular(patch, parity, {column + lane, lanes});
      });
    }
  };
  const auto step = [&](int thread) {
    ColumnStepper stepper(rule_, parity, generations);
    for (std::size_t i = thread; i < plan_.size(); i += threads) {
      stepper.step(plan_[i].parts, gathered_ + plan_[i].offset);
    }
  };
  if (threads == 1) {
    gather(0);
    return step(0);
  }
  pool.run(threads, gather);
  pool.run(threads, step);
}

Activity sample_activity(const CompiledRule& rule, ConstBoardView board) {
  constexpr int fewest_samples = 8;
  constexpr int most_samples = 64;
  constexpr int sample_rows = 32;
  const kernel::Kernel& kernel = rule.kernel();
  const std::ptrdiff_t lanes = kernel.lanes;

  // A sample is as large as three bands with their halo. Its outer two cells go stale.
  const std::int64_t width = std::min<std::int64_t>(board.width(), 64);
  const std::int64_t rows = std::min<std::int64_t>(board.height() / 2 * 2, sample_rows);
  if (std::min(width, rows) < 2 * patch_halo) return {1, 1};  // Too thin to tell.
  const Word inner = bits::low_mask(width - 4) << 2;
  alignas(64) ThreeColumns columns;

  int samples = 0;
  int occupied = 0;
  int awake = 0;
  while (samples < fewest_samples || (samples < most_samples && awake < samples)) {
    for (std::ptrdiff_t lane = 0; lane < lanes; ++lane, ++samples) {
      // Steps of 39 and 47 sixty-fourths spread even the first few samples over the board.
      const auto spread = [&](int step, std::int64_t room) {
        return room / most_samples * (samples * step % most_samples) +
               room % most_samples * (samples * step % most_samples) / most_samples;
      };
      const Point corner{spread(39, board.width() - width), spread(47, board.height() - rows)};
      Word any = 0;
      for (std::int64_t y = 0; y < rows; ++y) {
        any |= columns[0][y * lanes + lane] = bits::read(board.row(corner.y + y), corner.x, width);
      }
      occupied += any != 0 ? 1 : 0;
    }
    for (int generation = 1; generation <= 2; ++generation) {
      rule.words({columns[generation - 1].data() + generation * lanes,
                  columns[generation].data() + generation * lanes, rows - 2 * generation});
    }
    for (std::ptrdiff_t lane = 0; lane < lanes; ++lane) {
      Word changed = 0;
      for (std::ptrdiff_t at = 2 * lanes + lane; at < (rows - 2) * lanes; at += lanes) {
        changed |= columns[0][at] ^ columns[2][at];
      }
      awake += (changed & inner) != 0 ? 1 : 0;
    }
  }
  return {1.0 * occupied / samples, 1.0 * awake / samples};
}

}  // namespace lanelife::engine
