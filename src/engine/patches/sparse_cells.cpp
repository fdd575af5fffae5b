#include "engine/patches/sparse_cells.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "engine/patches/patch_pass.hpp"

namespace lanelife::engine {

using kernel::Word;

SparseCells::SparseCells(const Settings& settings, runtime::MemoryBudget& budget,
                         runtime::ThreadPool& pool, const Bounds& bounds)
    : map_(budget, bounds), settings_(settings), budget_(budget), pool_(pool) {
  if (!settings.rule.table()[0]) return;
  // Under B0 even empty space changes.
  map_.require_room(map_.columns().count() * map_.rows().count());
  for (std::int64_t y = 0; y < map_.rows().count(); ++y) {
    for (std::int64_t x = 0; x < map_.columns().count(); ++x) edit({x, y});
  }
}

Patch& SparseCells::edit(Point index) {
  Patch& patch = map_.at(index);
  if (patch.wakes == 0) changed_.push_back(&patch);
  patch.wakes = around::all;
  patch.edited = true;
  note_change(patch);
  return patch;
}

void SparseCells::note_change(Patch& patch) {
  if (std::exchange(patch.is_counted, false)) {
    patch.next_uncounted = std::exchange(first_uncounted_, &patch);
  }
}

void SparseCells::count_changes() const {
  for (; first_uncounted_ != nullptr; first_uncounted_ = first_uncounted_->next_uncounted) {
    Patch& patch = *first_uncounted_;
    for (const int parity : {0, 1}) {
      const std::uint64_t alive =
          lanelife::population({patch.rows(parity).data(), {64, patch.height}, 1});
      counted_[parity] += alive - patch.counted[parity];
      patch.counted[parity] = static_cast<std::uint16_t>(alive);
    }
    patch.is_counted = true;
  }
}

void SparseCells::copy_from(const SparseCells& other) {
  const bool has_same_rule = settings_.rule == other.settings_.rule;
  parity_ = other.parity_;
  other.map_.for_each([&](const Patch& original) {
    const bool sleeps = has_same_rule && original.wakes == 0;
    Patch& patch = sleeps ? map_.at(original.index) : edit(original.index);
    for (const int parity : {0, 1}) patch.rows(parity) = original.rows(parity);
    note_change(patch);
  });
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
        patch->rows(parity_)[y - box.top] |= cells << (part.left - box.left);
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
      edit(index).rows(parity_)[start.y - box.top] |= bits::low_mask(part) << (start.x - box.left);
      start.x += part;
      length -= part;
    }
  });
}

void SparseCells::write_to(BoardView board, Point corner) const {
  const Box whole = Box::at(corner, board.size());
  map_.for_each([&](const Patch& patch) {
    const Box box = map_.box_of(patch.index);
    const Box part = overlap(box, whole);
    for (std::int64_t y = part.top; y <= part.bottom; ++y) {
      const Word* cells = &patch.rows(parity_)[y - box.top];
      if (*cells == 0 && !patch.on_board) continue;
      bits::copy(cells, part.left - box.left, board.row(y - corner.y), part.left - corner.x,
                 part.size().width);
    }
  });
}

void SparseCells::note_written() {
  map_.for_each(
      [&](Patch& patch) { patch.on_board = std::ranges::any_of(rows_of(patch), std::identity()); });
}

void SparseCells::for_each_word(const WordVisitor& visit) const {
  std::vector<const Patch*> patches;
  patches.reserve(map_.size());
  map_.for_each([&](const Patch& patch) { patches.push_back(&patch); });
  std::ranges::sort(patches, {},
                    [](const Patch* patch) { return std::pair(patch->index.y, patch->index.x); });

  for (auto first = patches.begin(); first != patches.end();) {
    const auto end = std::find_if(first, patches.end(), [&](const Patch* patch) {
      return patch->index.y != (*first)->index.y;
    });
    for (int y = 0; y < (*first)->height; ++y) {
      for (const Patch* patch : std::span(first, end)) {
        const Word cells = patch->rows(parity_)[y];
        if (cells != 0) visit(map_.box_of(patch->index).corner() + Point{0, y}, cells);
      }
    }
    first = end;
  }
}

std::uint64_t SparseCells::live_words() const {
  std::uint64_t words = 0;
  map_.for_each(
      [&](const Patch& patch) { words += std::ranges::count_if(rows_of(patch), std::identity()); });
  return words;
}

bool SparseCells::get(Point cell) const {
  const Patch* patch = map_.find(map_.index_of(cell));
  if (patch == nullptr) return false;
  const Point within = cell - map_.box_of(patch->index).corner();
  return bits::get(&patch->rows(parity_)[within.y], within.x);
}

void SparseCells::set(Point cell, bool alive) {
  if (get(cell) == alive) return;
  Patch& patch = edit(map_.index_of(cell));
  const Point within = cell - map_.box_of(patch.index).corner();
  bits::set(&patch.rows(parity_)[within.y], within.x, alive);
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
  if (change.births) make_patches_for_births(change);
  std::vector<Patch*> patches;
  for (const Point index : map_.occupied_in(map_.indices_of(change.area))) {
    patches.push_back(&edit(index));
  }
  // Nothing can fail from here on.
  for (Patch* patch : patches) {
    const Box box = map_.box_of(patch->index);
    change.apply({patch->rows(parity_).data(), box.size(), 1}, box.corner());
  }
}

Board SparseCells::joined(std::span<const Point> indices) const {
  const Box whole = enclosing(map_.box_of(indices.front()), map_.box_of(indices.back()));
  Board board(whole.size(), budget_.limit());
  for (const Point index : indices) {
    const Patch& patch = *map_.find(index);
    const std::int64_t left = map_.columns().start(index.x) - whole.left;
    for (int y = 0; y < patch.height; ++y) {
      const Word* cells = &patch.rows(parity_)[y];
      if (*cells != 0) bits::copy(cells, 0, board.row(y), left, patch.width);
    }
  }
  return board;
}

void SparseCells::for_each_row_of_pieces(Box window, const PieceSource::Visitor& visit) const {
  const std::vector<Point> indices = map_.occupied_in(map_.indices_of(window));
  std::vector<Board> boards;
  std::vector<Piece> pieces;
  for (auto first = indices.begin(); first != indices.end();) {
    auto end = first + 1;
    while (end != indices.end() && *end == end[-1] + Point{1, 0}) ++end;
    boards.push_back(joined({first, end}));
    pieces.push_back({boards.back(), map_.box_of(*first).corner()});
    if (end == indices.end() || end->y != first->y) {
      visit(pieces);
      pieces.clear();
      boards.clear();
    }
    first = end;
  }
}

std::uint64_t SparseCells::population() const {
  count_changes();
  return counted_[parity_];
}

std::optional<Box> SparseCells::bounding_box() const {
  std::optional<Box> all;
  map_.for_each([&](const Patch& patch) {
    const Box box = map_.box_of(patch.index);
    if (all && all->contains(box)) return;
    if (const auto live = lanelife::bounding_box({patch.rows(parity_).data(), box.size(), 1})) {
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
  const bool has_room_to_double = size * PatchMap::bytes_per_patch <= budget_.available();
  const std::size_t growth = has_room_to_double ? size_after_drop_ + 64 : size / 16;
  if (size <= size_after_drop_ + growth && pass_ - pass_of_drop_ <= size + 64) return;
  count_changes();  // Empties the list, which must not lead to a patch that is dropped.
  map_.drop_empty(pass_);
  size_after_drop_ = map_.size();
  pass_of_drop_ = pass_;
}

void SparseCells::wake_neighbours() {
  ++pass_;
  awake_.clear();
  for (const Patch* patch : changed_) {
    for (unsigned places = patch->wakes & ~patch->beyond; places != 0; places &= places - 1) {
      Patch& woken = map_.neighbour(*patch, std::countr_zero(places));
      if (woken.woken_for == pass_) continue;
      woken.woken_for = pass_;
      awake_.push_back(&woken);
    }
  }
  changed_.reserve(awake_.capacity());

  if (const std::optional<Box> box = rough_box(); box && !Bounds{}.box().contains(*box)) {
    throw_near_last_coordinate();
  }
}

void SparseCells::finish_pass(int generations) {
  changed_.clear();
  for (Patch* patch : awake_) {
    if (generations > 1) patch->replace_with_spare(parity_);
    // It was compared with a generation from before the edit, which proves nothing.
    if (generations == 1 && patch->edited) patch->wakes = around::all;
    patch->edited = false;
    note_change(*patch);
    if (patch->wakes != 0) changed_.push_back(patch);
  }
}

std::uint64_t SparseCells::advance(std::uint64_t most) {
  if (changed_.empty()) {
    awake_.clear();
    parity_ ^= static_cast<int>(most & 1);
    return most;
  }

  drop_empty_now_and_then();
  wake_neighbours();
  const PatchPass pass{parity_, static_cast<int>(std::min<std::uint64_t>(most, kernel::patch_halo)),
                       static_cast<int>(map_.rows().shortest())};
  // A patch costs about as much as three times its cells on a board.
  const int threads =
      settings_.policy.threads_for({3 * kernel::patch_width * kernel::patch_rows, awake_.size()},
                                   pass.generations, settings_.threads);
  pool_.run(threads, [&](int index) {
    const std::size_t first = awake_.size() * index / threads;
    const std::size_t end = awake_.size() * (index + 1) / threads;
    advance_patches(*settings_.compiled, pass, std::span(awake_).subspan(first, end - first));
  });
  finish_pass(pass.generations);
  parity_ ^= pass.generations & 1;
  return pass.generations;
}

}  // namespace lanelife::engine
