#include "engine/patches/patch_map.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "board/storage.hpp"
#include "engine/policy.hpp"

namespace lanelife::engine {
namespace {

const char* describe_pattern() { return "the pattern"; }

bool is_unused(const Patch& patch, std::uint64_t latest_pass) {
  return patch.woken_for != latest_pass && patch.wakes == 0 && !patch.on_board &&
         std::ranges::none_of(patch.rows(0), std::identity()) &&
         std::ranges::none_of(patch.rows(1), std::identity());
}

/// Whether the patch at `index` and the one before it are as long as they can be.
template <std::int64_t longest>
bool are_full(const PatchAxis<longest>& axis, std::int64_t index) {
  return axis.length(index) == longest &&
         axis.length(axis.seen_at(index - 1).value_or(index)) == longest;
}

}  // namespace

bool PatchMap::supports(const Bounds& bounds) {
  const auto long_enough = [](std::int64_t side) {
    return side == 0 || side >= 2 * kernel::patch_halo;
  };
  return are_plain(bounds.edges) && long_enough(bounds.size.width) &&
         long_enough(bounds.size.height);
}

PatchMap::PatchMap(runtime::MemoryBudget& budget, const Bounds& bounds)
    : budget_(budget),
      columns_(bounds.box().left, bounds.size.width, bounds.edges == Edges::torus()),
      rows_(bounds.box().top, bounds.size.height, bounds.edges == Edges::torus()) {}

std::size_t PatchMap::Hash::operator()(Point index) const noexcept {
  return XXH3_64bits(&index, sizeof index);
}

Patch* PatchMap::find(Point index) const {
  const auto found = regions_.find(region_of(index));
  return found == regions_.end() ? nullptr : found->second[place_in_region(index)].get();
}

std::vector<std::pair<Point, const PatchMap::Region*>> PatchMap::regions_in(Box indices) const {
  std::vector<std::pair<Point, const Region*>> found;
  const Point first = region_of(indices.corner());
  const Point last = region_of({indices.right, indices.bottom});
  const Box wanted{first.x, first.y, last.x, last.y};
  if (runtime::saturating_product(wanted.size().width, wanted.size().height) > regions_.size()) {
    found.reserve(regions_.size());
    for (const auto& [index, region] : regions_) {
      if (wanted.contains(index)) found.emplace_back(index, &region);
    }
    std::ranges::sort(found, {}, [](auto& one) { return std::pair(one.first.y, one.first.x); });
    return found;
  }
  for (Point index = first; index.y <= last.y; ++index.y) {
    for (index.x = first.x; index.x <= last.x; ++index.x) {
      const auto entry = regions_.find(index);
      if (entry != regions_.end()) found.emplace_back(index, &entry->second);
    }
  }
  return found;
}

std::vector<Patch*> PatchMap::patches_in(Box area) const {
  const Box indices = indices_of(area);
  const auto regions = regions_in(indices);
  std::vector<Patch*> found;
  found.reserve(std::min(size_, regions.size() * region_side * region_side));
  const auto add_row = [&](Point region_index, const Region& region, int y) {
    for (int x = 0; x < region_side; ++x) {
      const Point index{region_index.x * region_side + x, region_index.y * region_side + y};
      Patch* const patch = region[place_in_region(index)].get();
      if (patch != nullptr && indices.contains(index)) found.push_back(patch);
    }
  };
  for (auto first = regions.begin(); first != regions.end();) {
    const auto end = std::find_if(first, regions.end(),
                                  [&](auto& one) { return one.first.y != first->first.y; });
    for (int y = 0; y < region_side; ++y) {
      for (const auto& [index, region] : std::span(first, end)) add_row(index, *region, y);
    }
    first = end;
  }
  return found;
}

std::optional<Point> PatchMap::index_beside(Point index, int place) const {
  const Point beside = index + offset_of(place);
  const std::optional<std::int64_t> x = columns_.seen_at(beside.x);
  const std::optional<std::int64_t> y = rows_.seen_at(beside.y);
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

void PatchMap::require_room(std::uint64_t patches) const {
  budget_.require(runtime::saturating_product(patches, bytes_per_patch), describe_pattern);
}

void PatchMap::reserve_for(std::uint64_t patches, std::uint64_t regions) {
  budget_.resize(reservation_, patches * bytes_per_patch + regions * bytes_per_region,
                 describe_pattern);
}

void PatchMap::extend_to(const Patch& patch) {
  extent_ = enclosing(extent_.value_or(patch.box()), patch.box());
}

Patch& PatchMap::at(Point index) {
  if (Patch* const found = find(index)) return *found;
  reserve_for(size_ + 1, regions_.size() + 1);
  auto made = std::make_unique<Patch>();
  Region& region = regions_[region_of(index)];
  Patch& patch = *(region[place_in_region(index)] = std::move(made));
  ++size_;

  const Box box = box_of(index);
  patch.corner = box.corner();
  patch.width = static_cast<std::uint8_t>(box.size().width);
  patch.height = static_cast<std::uint8_t>(box.size().height);
  extend_to(patch);
  link(patch, index, region);
  patch.is_regular = patch.beyond == 0 && are_full(columns_, index.x) && are_full(rows_, index.y);
  return patch;
}

void PatchMap::link(Patch& patch, Point index, const Region& region) {
  std::ranges::fill(patch.neighbours, &empty_);
  for (int place = 0; place < Place::count; ++place) {
    const std::optional<Point> beside = index_beside(index, place);
    if (!beside) {
      patch.beyond |= bands_at(place);
      continue;
    }
    Patch* const found = region_of(*beside) == region_of(index)
                             ? region[place_in_region(*beside)].get()
                             : find(*beside);
    if (found == nullptr) {
      patch.missing |= bands_at(place);
    } else {
      patch.neighbours[place] = found;
      found->neighbours[opposite(place)] = &patch;
      found->missing &= ~bands_at(opposite(place));
    }
  }
}

void PatchMap::unlink(const Patch& patch) {
  for (int place = 0; place < Place::count; ++place) {
    Patch& neighbour = patch.neighbour(place);
    neighbour.neighbours[opposite(place)] = &empty_;
    neighbour.missing |= bands_at(opposite(place));
  }
}

void PatchMap::make_neighbours(const Patch& patch) {
  const Point index = index_of(patch.corner);
  for (int place = 0; place < Place::count; ++place) {
    if (!has(patch.wakes & patch.missing, place)) continue;
    if (const auto beside = index_beside(index, place)) at(*beside);
  }
}

void PatchMap::drop_empty(std::uint64_t latest_pass) {
  extent_.reset();
  for (auto entry = regions_.begin(); entry != regions_.end();) {
    Region& region = entry->second;
    bool is_used = false;
    for (std::unique_ptr<Patch>& patch : region) {
      if (!patch) continue;
      if (is_unused(*patch, latest_pass)) {
        unlink(*patch);
        patch.reset();
        --size_;
      } else {
        extend_to(*patch);
        is_used = true;
      }
    }
    entry = is_used ? std::next(entry) : regions_.erase(entry);
  }
  reserve_for(size_, regions_.size());
}

}  // namespace lanelife::engine
