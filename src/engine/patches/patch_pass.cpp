// Advances patches a vector at a time, in the columns that kernels/layouts/patch_column.hpp draws.
#include "engine/patches/patch_pass.hpp"

#include <algorithm>
#include <array>

#include "board/bits.hpp"

namespace lanelife::engine {
namespace {

using kernel::patch_halo;
using kernel::Word;

template <class Value>
using PerLane = std::array<Value, kernel::most_lanes>;

/// Three generations of a column.
using ThreeColumns =
    std::array<std::array<Word, kernel::patch_column_rows * kernel::most_lanes>, 3>;

/// Which of west, middle and east are within a halo of these columns of a patch, as three bits.
unsigned reach(Word columns, int width) {
  return ((columns & bits::low_mask(patch_halo)) != 0 ? 1 : 0) | (columns != 0 ? 2 : 0) |
         (columns >> (width - patch_halo) != 0 ? 4 : 0);
}

/// A patch in each lane, with its halo.
class PatchColumn {
 public:
  PatchColumn(const CompiledRule& rule, const PatchPass& pass)
      : rule_(rule), kernel_(rule.kernel()), lanes_(kernel_.lanes), pass_(pass) {}

  void advance(std::span<Patch* const> patches) {
    Around beyond = 0;
    for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
      // Lanes to spare repeat the last patch.
      Patch* patch = patches[std::min(lane, std::ssize(patches) - 1)];
      patches_[lane] = patch;
      masks_[lane] = bits::low_mask(patch->width);
      beyond |= patch->beyond;
    }

    const int last = pass_.generations;
    gather(0);
    if (last == 1) gather(-1);
    const int even_height = std::min((pass_.least_height + 2) / 2 * 2, kernel::patch_rows);
    for (int generation = 1; generation <= last; ++generation) {
      const int halo = last - generation;
      rule_.words({row(generation - 1, -halo), row(generation, -halo), even_height + 2 * halo});
      if (beyond != 0) clear_beyond_edges(generation);
    }

    note_changes();
    if (last > 1) scatter(last - 1);
    scatter(last);
  }

 private:
  /// Row `y` of the patches, in one of the last three generations of the pass so far.
  Word* row(int generation, int y) {
    return columns_[(generation + 3) % 3].data() + (patch_halo + y) * lanes_;
  }
  [[nodiscard]] int parity(int generation) const { return (pass_.parity + generation) & 1; }

  void gather(int generation) {
    PerLane<kernel::PatchSource> sources;  // NOLINT(*-member-init)
    for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
      const Patch& patch = *patches_[lane];
      kernel::PatchSource& source = sources[lane];
      for (int place = 0; place < around::count; ++place) {
        // The generation before the pass is only compared with, so it needs no halo. Other
        // threads may also be overwriting the neighbours' rows of it.
        const Patch& from = generation < 0 ? patch : *patch.neighbours[place];
        source.around[place] = from.rows(parity(generation)).data();
      }
      source.width = patch.width;
      source.height = patch.height;
      source.west_width = patch.west_width;
      source.north_height = patch.north_height;
    }
    kernel_.gather_patches(sources.data(), row(generation, -patch_halo));
  }

  void scatter(int generation) {
    PerLane<Word*> targets{};
    for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
      Patch& patch = *patches_[lane];
      targets[lane] = (generation % 2 == 0 ? patch.spare() : patch.rows(parity(1))).data();
    }
    kernel_.scatter_patches(row(generation, -patch_halo), masks_.data(), targets.data());
  }

  void clear_beyond_edges(int generation) {
    for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
      const Patch& patch = *patches_[lane];
      Word* cells = row(generation, 0) + lane;
      if (around::has(patch.beyond, around::north)) cells[-lanes_] = 0;
      if (around::has(patch.beyond, around::south)) cells[patch.height * lanes_] = 0;
      Word dead = 0;
      if (around::has(patch.beyond, around::west)) dead |= Word{1} << (patch_halo - 1);
      if (around::has(patch.beyond, around::east)) dead |= Word{1} << (patch_halo + patch.width);
      if (dead == 0) continue;
      for (int y = -patch_halo; y < patch.height + patch_halo; ++y) cells[y * lanes_] &= ~dead;
    }
  }

  PerLane<Word> changes(int first, int end) {
    PerLane<Word> changed{};
    kernel_.find_changes(row(pass_.generations - 2, first), row(pass_.generations, first),
                         end - first, changed.data());
    return changed;
  }

  void note_changes() {
    const int height = pass_.least_height;
    const PerLane<Word> top = changes(0, patch_halo);
    const PerLane<Word> middle = changes(patch_halo, height - patch_halo);
    const PerLane<Word> bottom = changes(height - patch_halo, height);
    const PerLane<Word> extra = changes(height, height + 1);
    for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
      Patch& patch = *patches_[lane];
      const auto reach_of = [&](Word changed) {
        return reach(changed >> patch_halo & masks_[lane], patch.width);
      };
      const Word low = bottom[lane] | (patch.height > height ? extra[lane] : 0);
      const Word high = top[lane];
      patch.wakes = static_cast<Around>(reach_of(high) | reach_of(high | middle[lane] | low) << 3 |
                                        reach_of(low) << 6);
    }
  }

  const CompiledRule& rule_;
  const kernel::Kernel& kernel_;
  std::ptrdiff_t lanes_;
  PatchPass pass_;
  PerLane<Patch*> patches_{};
  PerLane<Word> masks_{};
  alignas(64) ThreeColumns columns_;
};

}  // namespace

void advance_patches(const CompiledRule& rule, const PatchPass& pass,
                     std::span<Patch* const> patches) {
  const auto lanes = static_cast<std::size_t>(rule.lanes());
  PatchColumn column(rule, pass);
  for (std::size_t first = 0; first < patches.size(); first += lanes) {
    column.advance(patches.subspan(first, std::min(lanes, patches.size() - first)));
  }
}

Activity sample_activity(const CompiledRule& rule, ConstBoardView board) {
  constexpr int fewest_samples = 8;
  constexpr int most_samples = 64;
  const kernel::Kernel& kernel = rule.kernel();
  const std::ptrdiff_t lanes = kernel.lanes;

  // A sample is as large as a patch with its halo. Its outer two cells go stale.
  const std::int64_t width = std::min<std::int64_t>(board.width(), 64);
  const std::int64_t rows = std::min<std::int64_t>(board.height(), kernel::patch_column_rows);
  if (std::min(width, rows) < kernel::patch_halo) return {1, 1};  // Too thin to tell.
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
    std::array<Word, kernel::most_lanes> changes{};
    kernel.find_changes(columns[0].data() + 2 * lanes, columns[2].data() + 2 * lanes, rows - 4,
                        changes.data());
    for (const Word changed : changes) awake += (changed & inner) != 0 ? 1 : 0;
  }
  return {1.0 * occupied / samples, 1.0 * awake / samples};
}

}  // namespace lanelife::engine
