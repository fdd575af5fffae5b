#include "engine/patches/patch_map.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "board/storage.hpp"
#include "engine/policy.hpp"

namespace lanelife::engine {
namespace {

const char* describe_pattern() { return "the pattern"; }

bool has_no_cells(const Patch& patch) {
  kernel::Word cells = 0;
  for (int y = 0; y < patch.height; ++y) cells |= patch.rows(0)[y] | patch.rows(1)[y];
  return cells == 0;
}

std::uint8_t length_before(const PatchAxis& axis, std::int64_t index) {
  return static_cast<std::uint8_t>(axis.length(axis.seen_at(index - 1).value_or(index)));
}

Point region_of(Point index) { return {index.x >> 3, index.y >> 3}; }

std::uint64_t bit_in_region(Point index) {
  return std::uint64_t{1} << ((index.y & 7) * 8 + (index.x & 7));
}

}  // namespace

bool PatchMap::supports(const Bounds& bounds) {
  const auto long_enough = [](std::int64_t side) {
    return side == 0 || side >= kernel::patch_halo;
  };
  return are_plain(bounds.edges) && long_enough(bounds.size.width) &&
         long_enough(bounds.size.height);
}

PatchMap::PatchMap(runtime::MemoryBudget& budget, const Bounds& bounds)
    : budget_(budget),
      columns_(bounds.box().left, bounds.size.width, kernel::patch_width,
               bounds.edges == Edges::torus()),
      rows_(bounds.box().top, bounds.size.height, kernel::patch_rows,
            bounds.edges == Edges::torus()) {}

std::size_t PatchMap::Hash::operator()(Point index) const noexcept {
  return XXH3_64bits(&index, sizeof index);
}

const Patch* PatchMap::find(Point index) const {
  const auto found = patches_.find(index);
  return found == patches_.end() ? nullptr : &found->second;
}

std::vector<Point> PatchMap::occupied_in(Box indices) const {
  std::vector<Point> found;
  const auto add = [&](Point region, std::uint64_t occupied) {
    for (; occupied != 0; occupied &= occupied - 1) {
      const int bit = std::countr_zero(occupied);
      const Point index{region.x * 8 + bit % 8, region.y * 8 + bit / 8};
      if (indices.contains(index)) found.push_back(index);
    }
  };
  const Point first = region_of(indices.corner());
  const Point last = region_of({indices.right, indices.bottom});
  const Box wanted{first.x, first.y, last.x, last.y};
  if (runtime::saturating_product(wanted.size().width, wanted.size().height) > regions_.size()) {
    for (const auto& [region, occupied] : regions_) {
      if (wanted.contains(region)) add(region, occupied);
    }
  } else {
    for (Point region = first; region.y <= last.y; ++region.y) {
      for (region.x = first.x; region.x <= last.x; ++region.x) {
        if (const auto entry = regions_.find(region); entry != regions_.end()) {
          add(region, entry->second);
        }
      }
    }
  }
  std::ranges::sort(found, {}, [](Point index) { return std::pair(index.y, index.x); });
  return found;
}

std::optional<Point> PatchMap::index_beside(Point index, int place) const {
  const Point beside = index + around::offset(place);
  const std::optional<std::int64_t> x = columns_.seen_at(beside.x);
  const std::optional<std::int64_t> y = rows_.seen_at(beside.y);
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

void PatchMap::require_room(std::uint64_t patches) const {
  budget_.require(runtime::saturating_product(patches, bytes_per_patch), describe_pattern);
}

void PatchMap::reserve_for(std::uint64_t patches) {
  budget_.resize(reservation_, patches * bytes_per_patch, describe_pattern);
}

void PatchMap::extend_to(Point index) {
  const Box added = Box::at(index, {1, 1});
  extent_ = enclosing(extent_.value_or(added), added);
}

Patch& PatchMap::at(Point index) {
  if (const auto found = patches_.find(index); found != patches_.end()) return found->second;
  reserve_for(size() + 1);
  std::uint64_t& occupied = regions_[region_of(index)];
  Patch& patch = patches_[index];
  occupied |= bit_in_region(index);
  patch.index = index;
  patch.width = static_cast<std::uint8_t>(columns_.length(index.x));
  patch.height = static_cast<std::uint8_t>(rows_.length(index.y));
  patch.west_width = length_before(columns_, index.x);
  patch.north_height = length_before(rows_, index.y);
  extend_to(index);

  patch.neighbours.fill(&empty_);
  for (int place = 0; place < around::count; ++place) {
    const std::optional<Point> beside = index_beside(index, place);
    if (!beside) {
      patch.beyond |= 1U << place;
    } else if (const auto found = patches_.find(*beside); found != patches_.end()) {
      patch.neighbours[place] = &found->second;
      found->second.neighbours[around::opposite(place)] = &patch;
    }
  }
  return patch;
}

void PatchMap::drop_empty(std::uint64_t latest_pass) {
  extent_.reset();
  for (auto entry = patches_.begin(); entry != patches_.end();) {
    const Patch& patch = entry->second;
    if (patch.woken_for == latest_pass || patch.wakes != 0 || patch.on_board ||
        !has_no_cells(patch)) {
      extend_to(patch.index);
      ++entry;
      continue;
    }
    for (int place = 0; place < around::count; ++place) {
      patch.neighbours[place]->neighbours[around::opposite(place)] = &empty_;
    }
    const auto region = regions_.find(region_of(patch.index));
    region->second &= ~bit_in_region(patch.index);
    if (region->second == 0) regions_.erase(region);
    entry = patches_.erase(entry);
  }
  reserve_for(size());
}

}  // namespace lanelife::engine
