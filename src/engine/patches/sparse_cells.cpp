// If a region is as it was two generations ago, then in one more generation so is all but its
// border. So a patch can sit out a pass of 8 generations if no cell within 8 of it has changed.
#include "engine/patches/sparse_cells.hpp"

#include <algorithm>
#include <bit>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "engine/patches/patch_group.hpp"

namespace lanelife::engine {

using kernel::Word;

SparseCells::SparseCells(Workshop& workshop, const Bounds& bounds)
    : map_(workshop, bounds), workshop_(workshop) {
  if (!workshop.rule.table()[0]) return;
  // Under B0 even empty space changes.
  map_.require_room(map_.columns().count() * map_.rows().count());
  for (std::int64_t y = 0; y < map_.rows().count(); ++y) {
    for (std::int64_t x = 0; x < map_.columns().count(); ++x) edit({x, y});
  }
}

Patch& SparseCells::edit(Point index) {
  Patch& patch = map_.at(index);
  if (patch.stirs == 0) stirring_.push_back(&patch);
  patch.stirs = around::all;
  patch.edited = true;
  return patch;
}

void SparseCells::add(ConstBoardView board, Point corner) {
  const Box whole = Box::at(corner, board.size());
  const Point first = map_.index_of(corner);
  const Point last = map_.index_of({whole.right, whole.bottom});
  for (Point index = first; index.y <= last.y; ++index.y) {
    for (index.x = first.x; index.x <= last.x; ++index.x) {
      const Box box = map_.box_of(index);
      const Box part = overlap(box, whole);
      Patch* patch = nullptr;
      for (std::int64_t y = part.top; y <= part.bottom; ++y) {
        const Word cells =
            bits::read(board.row(y - corner.y), part.left - corner.x, part.size().width);
        if (cells == 0) continue;
        if (patch == nullptr) patch = &edit(index);
        patch->plane(parity_)[y - box.top] |= cells << (part.left - box.left);
      }
    }
  }
}

void SparseCells::add(const CellSet& cells) {
  cells.for_each_run([&](Point start, std::int64_t length) {
    map_.require_room(length / kernel::patch_width);
    for (Point index = map_.index_of(start); length > 0; ++index.x) {
      const Box box = map_.box_of(index);
      const std::int64_t part = std::min(length, box.right + 1 - start.x);
      edit(index).plane(parity_)[start.y - box.top] |= bits::low_mask(part) << (start.x - box.left);
      start.x += part;
      length -= part;
    }
  });
}

void SparseCells::copy_to(BoardView board, Point corner) const {
  const Box whole = Box::at(corner, board.size());
  for (std::int64_t y = 0; y < board.height(); ++y) {
    std::fill_n(board.row(y), board.width() / 64, 0);
    if (board.width() % 64 != 0)
      board.row(y)[board.width() / 64] &= ~bits::tail_mask(board.width());
  }
  map_.for_each([&](const Patch& patch) {
    const Box box = map_.box_of(patch.index);
    const Box part = overlap(box, whole);
    for (std::int64_t y = part.top; y <= part.bottom; ++y) {
      const Word* cells = &patch.plane(parity_)[y - box.top];
      if (*cells == 0) continue;
      bits::copy(cells, part.left - box.left, board.row(y - corner.y), part.left - corner.x,
                 part.size().width);
    }
  });
}

CellSet SparseCells::cells() const {
  std::vector<const Patch*> patches;
  map_.for_each([&](const Patch& patch) { patches.push_back(&patch); });
  std::ranges::sort(patches, {},
                    [](const Patch* patch) { return std::pair(patch->index.y, patch->index.x); });

  CellSet::Builder builder(workshop_.max_memory);
  for (auto first = patches.begin(); first != patches.end();) {
    const auto end = std::find_if(first, patches.end(), [&](const Patch* patch) {
      return patch->index.y != (*first)->index.y;
    });
    for (int y = 0; y < (*first)->height; ++y) {
      for (const Patch* patch : std::span(first, end)) {
        bits::for_each_run(patch->plane(parity_)[y], [&](int x, int length) {
          builder.add_run(map_.box_of(patch->index).corner() + Point{x, y}, length);
        });
      }
    }
    first = end;
  }
  return std::move(builder).finish();
}

bool SparseCells::get(Point cell) const {
  const Patch* patch = map_.find(map_.index_of(cell));
  if (patch == nullptr) return false;
  const Point within = cell - map_.box_of(patch->index).corner();
  return bits::get(&patch->plane(parity_)[within.y], within.x);
}

void SparseCells::set(Point cell, bool alive) {
  if (get(cell) == alive) return;
  Patch& patch = edit(map_.index_of(cell));
  const Point within = cell - map_.box_of(patch.index).corner();
  bits::set(&patch.plane(parity_)[within.y], within.x, alive);
}

std::uint64_t SparseCells::population() const {
  std::uint64_t alive = 0;
  map_.for_each([&](const Patch& patch) {
    for (const Word cells : std::span(patch.plane(parity_)).first(patch.height)) {
      if (cells != 0) alive += std::popcount(cells);
    }
  });
  return alive;
}

std::optional<Box> SparseCells::bounding_box() const {
  std::optional<Box> all;
  map_.for_each([&](const Patch& patch) {
    const Box box = map_.box_of(patch.index);
    if (all && all->contains(box)) return;
    if (const auto live = lanelife::bounding_box({patch.plane(parity_).data(), box.size(), 1})) {
      const Box added = Box::at(box.corner() + live->corner(), live->size());
      all = enclosing(all.value_or(added), added);
    }
  });
  return all;
}

std::optional<Box> SparseCells::rough_box() const {
  const std::optional<Box> extent = map_.extent();
  if (!extent) return std::nullopt;
  return enclosing(map_.box_of(extent->corner()), map_.box_of({extent->right, extent->bottom}));
}

// A drop looks at every patch, so it waits for growth or for as many passes as there are patches.
void SparseCells::drop_empty_now_and_then() {
  const std::size_t size = map_.size();
  const std::size_t growth = workshop_.has_memory(2 * bytes()) ? size_after_drop_ + 64 : size / 16;
  if (size <= size_after_drop_ + growth && pass_ - pass_of_drop_ <= size + 64) return;
  map_.drop_empty(pass_);
  size_after_drop_ = map_.size();
  pass_of_drop_ = pass_;
}

void SparseCells::wake_stirred() {
  ++pass_;
  awake_.clear();
  for (const Patch* patch : stirring_) {
    for (unsigned places = patch->stirs & ~patch->beyond; places != 0; places &= places - 1) {
      Patch& stirred = map_.neighbour(*patch, std::countr_zero(places));
      if (stirred.woken_for == pass_) continue;
      stirred.woken_for = pass_;
      awake_.push_back(&stirred);
    }
  }
  stirring_.reserve(awake_.capacity());

  if (const std::optional<Box> box = rough_box(); box && !Bounds{}.box().contains(*box)) {
    throw_near_last_coordinate();
  }
}

void SparseCells::finish_pass(int generations) {
  stirring_.clear();
  for (Patch* patch : awake_) {
    if (generations > 1) patch->replace_with_spare(parity_);
    // The plane that it was compared with is from before the edit.
    if (generations == 1 && patch->edited) patch->stirs = around::all;
    patch->edited = false;
    if (patch->stirs != 0) stirring_.push_back(patch);
  }
}

std::uint64_t SparseCells::advance(std::uint64_t most) {
  if (stirring_.empty()) {
    awake_.clear();
    parity_ ^= static_cast<int>(most & 1);
    return most;
  }

  drop_empty_now_and_then();
  wake_stirred();
  const PatchPass pass{parity_, static_cast<int>(std::min<std::uint64_t>(most, kernel::patch_halo)),
                       static_cast<int>(map_.rows().shortest())};
  // A patch costs about as much as three times its cells on a board.
  const int threads = workshop_.threads_for(
      {3 * kernel::patch_width * kernel::patch_rows, awake_.size()}, pass.generations);
  workshop_.pool.run(threads, [&](int index) {
    const std::size_t first = awake_.size() * index / threads;
    const std::size_t end = awake_.size() * (index + 1) / threads;
    advance_patches(workshop_, pass, std::span(awake_).subspan(first, end - first));
  });
  finish_pass(pass.generations);
  parity_ ^= pass.generations & 1;
  return pass.generations;
}

}  // namespace lanelife::engine
