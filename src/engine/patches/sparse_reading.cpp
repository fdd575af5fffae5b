// Reading the cells of SparseCells, from its patches and its free gliders alike.
#include <algorithm>
#include <functional>
#include <map>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "engine/patches/sparse_cells.hpp"

namespace lanelife::engine {

using kernel::Word;

void SparseCells::for_each_row_of_patches(
    Box window, const std::function<void(std::span<const ShownPatch>)>& visit) const {
  const std::vector<Patch*> patches = map_.patches_in(window);
  std::vector<ShownPatch> shown;
  std::map<std::int64_t, std::array<Word, kernel::patch_rows>> with_gliders;  // By index.
  auto next = patches.begin();
  for (std::int64_t y = window.top; y <= window.bottom;) {
    y = std::min(gliders_.first_row_from(y).value_or(INT64_MAX),
                 next != patches.end() ? std::max(y, (*next)->corner.y) : INT64_MAX);
    if (y > window.bottom) return;
    const std::int64_t row = map_.rows().index_of(y);
    const std::int64_t top = map_.rows().start(row);
    y = map_.rows().start(row + 1);

    gliders_.for_each_cell({window.left, top, window.right, y - 1}, [&](Point cell) {
      const std::int64_t column = map_.columns().index_of(cell.x);
      bits::set(&with_gliders[column][cell.y - top], cell.x - map_.columns().start(column), true);
    });
    for (; next != patches.end() && (*next)->corner.y == top; ++next) {
      const Patch::ConstRows rows = (*next)->rows(parity_);
      const auto drawn = with_gliders.find(map_.columns().index_of((*next)->corner.x));
      if (drawn == with_gliders.end()) {
        shown.push_back({(*next)->box(), rows.data()});
      } else {
        std::ranges::transform(rows, drawn->second, drawn->second.begin(), std::bit_or());
      }
    }
    for (const auto& [x, rows] : with_gliders)
      shown.push_back({map_.box_of({x, row}), rows.data()});
    if (!with_gliders.empty()) std::ranges::sort(shown, {}, [](auto& one) { return one.box.left; });

    if (!shown.empty()) visit(shown);
    shown.clear();
    with_gliders.clear();
  }
}

void SparseCells::for_each_word(const WordVisitor& visit) const {
  for_each_row_of_patches(bounds_, [&](std::span<const ShownPatch> patches) {
    for (int y = 0; y < patches.front().box.size().height; ++y) {
      for (const auto& [box, rows] : patches) {
        if (rows[y] != 0) visit(box.corner() + Point{0, y}, rows[y]);
      }
    }
  });
}

void SparseCells::for_each_row_of_pieces(Box window, const PieceSource::Visitor& visit) const {
  std::vector<Word> words;
  std::vector<Piece> pieces;
  for_each_row_of_patches(window, [&](std::span<const ShownPatch> patches) {
    // A patch is narrower than a word, so a row of a piece has one to spare for each.
    words.assign(patches.size() * kernel::patch_rows, 0);
    pieces.clear();
    for (auto first = patches.begin(); first != patches.end();) {
      auto end = first + 1;
      while (end != patches.end() && end->box.left == end[-1].box.right + 1) ++end;
      const Box whole = enclosing(first->box, end[-1].box);
      const BoardView joined(&words[(first - patches.begin()) * kernel::patch_rows], whole.size(),
                             end - first);
      for (const auto& [box, rows] : std::span(first, end)) {
        const std::int64_t x = box.left - whole.left;
        const bool spills = x % 64 + box.size().width > 64;
        for (int y = 0; y < joined.height(); ++y) {
          Word* const to = joined.row(y) + x / 64;
          to[0] |= rows[y] << x % 64;
          if (spills) to[1] = rows[y] >> (64 - x % 64);
        }
      }
      pieces.push_back({joined, whole.corner()});
      first = end;
    }
    visit(pieces);
  });
}

void SparseCells::write_to(BoardView board, Point corner) const {
  const Box whole = Box::at(corner, board.size());
  map_.for_each([&](const Patch& patch) {
    const Box part = overlap(patch.box(), whole);
    for (std::int64_t y = part.top; y <= part.bottom; ++y) {
      const Word* cells = &patch.rows(parity_)[y - patch.corner.y];
      if (*cells == 0 && !patch.on_board) continue;
      bits::copy(cells, part.left - patch.corner.x, board.row(y - corner.y), part.left - corner.x,
                 part.size().width);
    }
  });
  gliders_.for_each_cell(whole, [&](Point cell) { board.set(cell - corner, true); });
}

std::uint64_t SparseCells::live_words() const {
  std::uint64_t words = gliders_.size() * Glider::population;
  map_.for_each([&](const Patch& patch) {
    words += std::ranges::count_if(patch.rows(parity_), std::identity());
  });
  return words;
}

bool SparseCells::get(Point cell) const {
  const Patch* patch = map_.find(map_.index_of(cell));
  bool alive = patch != nullptr &&
               bits::get(&patch->rows(parity_)[cell.y - patch->corner.y], cell.x - patch->corner.x);
  gliders_.for_each_cell(Box::at(cell, {1, 1}), [&](Point /*cell*/) { alive = true; });
  return alive;
}

void SparseCells::count_changes() const {
  for (; first_uncounted_ != nullptr; first_uncounted_ = first_uncounted_->next_uncounted) {
    Patch& patch = *first_uncounted_;
    for (const int parity : {0, 1}) {
      const std::uint64_t alive = lanelife::population(
          {patch.rows(parity).data(), {64 * kernel::patch_rows, 1}, kernel::patch_rows});
      counted_[parity] += alive - patch.counted[parity];
      patch.counted[parity] = static_cast<std::uint16_t>(alive);
    }
    patch.is_counted = true;
  }
}

std::uint64_t SparseCells::population() const {
  count_changes();
  return counted_[parity_] + gliders_.size() * Glider::population;
}

std::optional<Box> SparseCells::bounding_box() const {
  std::optional<Box> all;
  const auto add = [&](Box box) { all = enclosing(all.value_or(box), box); };
  gliders_.for_each_cell(bounds_, [&](Point cell) { add(Box::at(cell, {1, 1})); });
  map_.for_each([&](const Patch& patch) {
    const Box box = patch.box();
    if (all && all->contains(box)) return;
    if (const auto live = lanelife::bounding_box({patch.rows(parity_).data(), box.size(), 1})) {
      add(Box::at(box.corner() + live->corner(), live->size()));
    }
  });
  return all;
}

std::optional<Box> SparseCells::rough_box() const {
  const std::optional<Box> gliders = gliders_.rough_box();
  if (!gliders) return map_.extent();
  return enclosing(map_.extent().value_or(*gliders), *gliders);
}

}  // namespace lanelife::engine
