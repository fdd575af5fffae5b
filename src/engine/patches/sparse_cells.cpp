#include "engine/patches/sparse_cells.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "engine/patches/glider_search.hpp"

namespace lanelife::engine {

using kernel::Word;

SparseCells::SparseCells(const Settings& settings, runtime::MemoryBudget& budget,
                         runtime::ThreadPool& pool, const Bounds& bounds)
    : map_(budget, bounds),
      gliders_(budget),
      settings_(settings),
      budget_(budget),
      pool_(pool),
      bounds_(bounds.box()),
      may_free_gliders_(bounds.whole_plane() && Glider::flies_under(settings.rule)),
      pass_(*settings.compiled, budget),
      until_search_(settings.policy.work_between_glider_searches(0)) {
  if (!settings.rule.table()[0]) return;
  // Under B0 even empty space changes.
  map_.require_room(runtime::saturating_product(map_.columns().count(), map_.rows().count()));
  for (std::int64_t y = 0; y < map_.rows().count(); ++y) {
    for (std::int64_t x = 0; x < map_.columns().count(); ++x) edit(map_.at({x, y}), bounds_);
  }
}

void SparseCells::leave_budget() {
  count_changes();  // So that no later call writes.
  map_.leave_budget();
  gliders_.leave_budget();
  release_spare_memory();
}

// ---- Edits ----

Patch::Rows SparseCells::edit(Patch& patch, Bands reach) {
  if (patch.wakes == 0) recent_.push_back(&patch);
  patch.wakes |= reach;
  patch.edited = true;
  note_change(patch);
  return patch.rows(parity_);
}

Patch::Rows SparseCells::edit(Patch& patch, Box area) {
  const Box part = overlap(area, patch.box());
  const Word columns = bits::low_mask(part.size().width) << (part.left - patch.corner.x);
  return edit(patch, patch.reach(static_cast<int>(part.top - patch.corner.y),
                                 static_cast<int>(part.bottom - patch.corner.y), columns));
}

void SparseCells::bring_to_life(Patch& patch, int y, Word cells) {
  edit(patch, patch.reach(y, y, cells))[y] |= cells;
}

void SparseCells::note_change(Patch& patch) {
  if (!patch.is_counted) return;
  patch.is_counted = false;
  patch.next_uncounted = std::exchange(first_uncounted_, &patch);
}

void SparseCells::copy_from(const SparseCells& other) {
  const bool has_same_rule = settings_.rule == other.settings_.rule;
  parity_ = other.parity_;
  other.map_.for_each([&](const Patch& original) {
    Patch& patch = map_.at(map_.index_of(original.corner));
    for (const int parity : {0, 1})
      std::ranges::copy(original.rows(parity), patch.rows(parity).begin());
    if (!has_same_rule) edit(patch, bounds_);
    if (original.wakes != 0) edit(patch, original.wakes);
    note_change(patch);
  });
  if (may_free_gliders_) {
    gliders_.copy_from(other.gliders_);
  } else {
    put_in_patches(other.gliders_);
  }
}

void SparseCells::add(ConstBoardView board, Point corner) {
  const Box whole = Box::at(corner, board.size());
  const Box indices = map_.indices_of(whole);
  for (Point index = indices.corner(); index.y <= indices.bottom; ++index.y) {
    for (index.x = indices.left; index.x <= indices.right; ++index.x) {
      const Box box = map_.box_of(index);
      const Box part = overlap(box, whole);
      std::array<Word, kernel::patch_rows> rows{};
      Word any = 0;
      for (std::int64_t y = part.top; y <= part.bottom; ++y) {
        any |= rows[y - box.top] =
            bits::read(board.row(y - corner.y), part.left - corner.x, part.size().width)
            << (part.left - box.left);
      }
      if (any == 0) continue;
      Patch& patch = map_.at(index);
      for (int y = 0; y < patch.height; ++y) {
        if (rows[y] != 0) bring_to_life(patch, y, rows[y]);
      }
    }
  }
}

void SparseCells::add(const CellSet& cells) {
  cells.for_each_run([&](Point start, std::int64_t length) {
    map_.require_room(length / kernel::patch_width);
    for (Point index = map_.index_of(start); length > 0; ++index.x) {
      Patch& patch = map_.at(index);
      const Point within = start - patch.corner;
      const std::int64_t part = std::min(length, patch.width - within.x);
      bring_to_life(patch, static_cast<int>(within.y), bits::low_mask(part) << within.x);
      start.x += part;
      length -= part;
    }
  });
}

void SparseCells::add(std::span<const Point> cells) {
  Patch* patch = nullptr;
  for (const Point cell : cells) {
    if (patch == nullptr || !patch->box().contains(cell)) patch = &map_.at(map_.index_of(cell));
    const Point within = cell - patch->corner;
    bring_to_life(*patch, static_cast<int>(within.y), Word{1} << within.x);
  }
}

void SparseCells::note_written() {
  map_.for_each([&](Patch& patch) {
    patch.on_board = std::ranges::any_of(patch.rows(parity_), std::identity());
  });
}

void SparseCells::set(Point cell, bool alive) {
  if (get(cell) == alive) return;
  const Box area = Box::at(cell, {1, 1});
  if (!gliders_.are_clear_of(area)) recall_gliders();
  Patch& patch = map_.at(map_.index_of(cell));
  bits::set(&edit(patch, area)[cell.y - patch.corner.y], cell.x - patch.corner.x, alive);
}

void SparseCells::make_patches_for_births(const AreaEdit& change) {
  const Box indices = map_.indices_of(*change.births);
  if (!change.pattern) {  // A rectangle can be far too large to go through.
    const std::uint64_t all =
        runtime::saturating_product(indices.size().width, indices.size().height);
    map_.require_room(all - std::min<std::uint64_t>(all, map_.size()));
  }
  const auto has_births = [&](Point index) {
    const Box part = overlap(map_.box_of(index), *change.births);
    for (std::int64_t y = part.top; y <= part.bottom; ++y) {
      if (change.read({part.left, y}, part.size().width) != 0) return true;
    }
    return false;
  };
  std::vector<Point> missing;
  for (Point index = indices.corner(); index.y <= indices.bottom; ++index.y) {
    for (index.x = indices.left; index.x <= indices.right; ++index.x) {
      if (has_births(index) && map_.find(index) == nullptr) missing.push_back(index);
    }
  }
  map_.require_room(missing.size());
  for (const Point index : missing) map_.at(index);
}

void SparseCells::apply(const AreaEdit& change) {
  if (!gliders_.are_clear_of(change.area)) recall_gliders();
  if (change.births) make_patches_for_births(change);
  const std::vector<Patch*> patches = map_.patches_in(change.area);
  for (Patch* patch : patches) edit(*patch, change.area);
  // Nothing can fail from here on.
  for (Patch* patch : patches) {
    change.apply({patch->rows(parity_).data(), patch->box().size(), 1}, patch->corner);
  }
}

// ---- Free gliders ----

void SparseCells::put_in_patches(const FreeGliders& gliders) {
  try {
    gliders.for_each_cell(bounds_, [&](Point cell) { map_.at(map_.index_of(cell)); });
    recent_.reserve(recent_.size() + map_.size());
  } catch (...) {
    drop_empty();  // They would leave no memory to step in.
    throw;
  }
  // Nothing can fail from here on.
  gliders.for_each_cell(bounds_, [&](Point cell) {
    Patch& patch = map_.at(map_.index_of(cell));
    bring_to_life(patch, static_cast<int>(cell.y - patch.corner.y),
                  Word{1} << (cell.x - patch.corner.x));
  });
}

void SparseCells::recall_gliders() {
  until_search_ = settings_.policy.work_between_glider_searches(16 * gliders_.size());
  put_in_patches(gliders_);
  gliders_.clear();
}

bool SparseCells::set_free(std::span<const Glider> gliders) {
  // The generation before is cleared too, or it would seem to have caught up.
  std::vector<std::pair<Patch*, Box>> cleared;
  const bool is_done = runtime::within_memory([&] {
    for (const Glider& glider : gliders) {
      const Box area = Box::at(glider.centre - Point{2, 2}, {5, 5});
      for (Patch* patch : map_.patches_in(area)) {
        edit(*patch, area);
        cleared.emplace_back(patch, area);
      }
    }
    gliders_.add(gliders);
  });
  if (!is_done) return false;
  for (const auto& [patch, area] : cleared) {
    AreaEdit{area, std::nullopt, PasteMode::and_not, std::nullopt}.apply(
        {patch->rows(1 - parity_).data(), patch->box().size(), 1}, patch->corner);
  }
  return true;
}

void SparseCells::search_for_gliders_now_and_then(std::uint64_t work) {
  until_search_ -= std::min(until_search_, work);
  if (until_search_ != 0 || !may_free_gliders_ || have_caught_up(map_, recent_, gliders_)) return;
  const GliderSearch search{map_, awake_, passes_, parity_};
  std::uint64_t looked_at = map_.size();
  runtime::within_memory([&] {
    looked_at = search.run([this](std::span<const Glider> found) { return set_free(found); });
  });
  until_search_ = settings_.policy.work_between_glider_searches(looked_at);
}

// ---- Stepping ----

void SparseCells::require_room_to_step() const {
  // The patches wake some more around them.
  constexpr std::uint64_t column = kernel::patch_column_rows * sizeof(Word);
  budget_.require(map_.size() * (column + (column + PatchMap::bytes_per_patch) / 4),
                  [] { return "the pattern"; });
}

// A drop looks at every patch, so it waits for growth or for more passes than there are patches. A
// small world would soon make again what it dropped.
void SparseCells::drop_empty_now_and_then() {
  const std::size_t size = map_.size();
  const bool has_room_to_double = size * PatchMap::bytes_per_patch <= budget_.available();
  const std::size_t growth = has_room_to_double ? size_after_drop_ + 64 : size / 16;
  if (size > size_after_drop_ + growth || passes_ - pass_of_drop_ > size + 512) drop_empty();
}

void SparseCells::drop_empty() {
  // No list may lead to a patch that is dropped.
  count_changes();
  std::erase_if(recent_, [](const Patch* patch) { return patch->wakes == 0; });
  map_.drop_empty(passes_);
  size_after_drop_ = map_.size();
  pass_of_drop_ = passes_;
}

void SparseCells::prepare_for_pass() {
  if (have_caught_up(map_, recent_, gliders_)) recall_gliders();
  if (!recent_.empty()) drop_empty_now_and_then();
  for (const Patch* patch : recent_) {
    if ((patch->wakes & patch->missing) != 0) map_.make_neighbours(*patch);
  }
  if (map_.extent() && !whole_plane.contains(*map_.extent())) throw_near_last_coordinate();
}

void SparseCells::run(PatchPass& pass, int generations) const {
  if (pass.patches().empty()) return;
  // A row of a patch costs about as much as two words on a board.
  const int threads =
      settings_.policy.threads_for({128, pass.rows()}, generations, settings_.threads);
  pass.run(parity_, generations, pool_, threads);
}

void SparseCells::note_pass(std::uint64_t generations, std::uint64_t work) {
  recent_.assign(awake_.begin(), awake_.end());
  parity_ ^= static_cast<int>(generations & 1);
  gliders_.advance(generations);
  if (awake_.empty()) return;
  ++passes_;
  for (Patch* patch : awake_) {
    patch->woken_for = passes_;
    note_change(*patch);
  }
  search_for_gliders_now_and_then(work);
}

std::uint64_t SparseCells::advance(std::uint64_t most) {
  prepare_for_pass();
  pass_.begin_plan(map_.size());
  awake_ = pass_.wake(recent_);
  pass_.end_plan();
  if (recent_.capacity() < awake_.size()) recent_.reserve(awake_.size() + awake_.size() / 4);
  const std::uint64_t generations =
      gliders_.room_for(awake_.empty() ? most : std::min<std::uint64_t>(most, kernel::patch_halo));

  run(pass_, static_cast<int>(generations));
  note_pass(generations, pass_.rows());
  return generations;
}

void SparseCells::advance_together(std::span<SparseCells* const> worlds, int generations,
                                   PatchPass& pass) {
  std::size_t patches = 0;
  for (SparseCells* world : worlds) {
    world->prepare_for_pass();
    if (std::cmp_less(world->gliders_.room_for(generations), generations))
      throw_near_last_coordinate();
    patches += world->map_.size();
  }
  pass.begin_plan(patches);
  for (SparseCells* world : worlds) world->awake_ = pass.wake(world->recent_);
  pass.end_plan();

  worlds.front()->run(pass, generations);
  // The work is counted in a way that depends neither on the kernel nor on the other worlds.
  for (SparseCells* world : worlds)
    world->note_pass(generations, world->awake_.size() * (kernel::patch_rows / 2));
}

}  // namespace lanelife::engine
