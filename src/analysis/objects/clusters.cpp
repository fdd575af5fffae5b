#include "analysis/objects/clusters.hpp"

#include <array>
#include <bit>

#include "board/bits.hpp"

namespace lanelife::objects {
namespace {

/// Takes cells out of the patches as it reaches them, so that it reaches none twice.
class FloodFill {
 public:
  using Word = kernel::Word;

  /// Some cells of one row of a patch.
  struct Piece {
    engine::Patch* patch;
    int y;
    std::array<Word, 2> generations;
  };

  explicit FloodFill(const runtime::MemoryBudget& budget) : budget_(budget) { taken_.reserve(128); }

  /// Takes all that are joined to the first cell of a row, which must have one.
  std::span<const Piece> take_cluster(engine::Patch& patch, int y) {
    const std::size_t first = taken_.size();
    const Word row = patch.rows(0)[y] | patch.rows(1)[y];
    take(patch, y, row & -row);
    for (std::size_t next = first; next < taken_.size(); ++next) take_around(taken_[next]);
    return std::span(taken_).subspan(first);
  }

  /// Returns how many pieces there were.
  std::size_t put_back() {
    for (const Piece& piece : taken_) {
      for (const int parity : {0, 1})
        piece.patch->rows(parity)[piece.y] |= piece.generations[parity];
    }
    return taken_.size();
  }

 private:
  void take(engine::Patch& patch, int y, Word wanted) {
    const std::array found{patch.rows(0)[y] & wanted, patch.rows(1)[y] & wanted};
    if ((found[0] | found[1]) == 0) return;
    if (taken_.size() == taken_.capacity()) require_room_for_list(budget_, 2 * taken_.size());
    taken_.push_back({&patch, y, found});
    for (const int parity : {0, 1}) patch.rows(parity)[y] ^= found[parity];
  }

  void take_around(Piece piece) {
    using engine::Place, kernel::patch_rows, kernel::patch_width;
    // The cells within range, from two columns west of the patch to two east of it.
    static_assert(interaction_range == 2);
    const Word cells = piece.generations[0] | piece.generations[1];
    const Word near = cells | cells << 1 | cells << 2 | cells << 3 | cells << 4;
    const Word west = (near & 3) << (patch_width - 2);
    const Word east = near >> (patch_width + 2);
    for (int down = -2; down <= 2; ++down) {
      const unsigned from_north = patch_rows + piece.y + down;
      const int middle = static_cast<int>(from_north / patch_rows) * 3 + Place::north;
      const auto y = static_cast<int>(from_north % patch_rows);
      take(piece.patch->neighbour(middle), y, near >> 2);
      if (west != 0) take(piece.patch->neighbour(middle - 1), y, west);
      if (east != 0) take(piece.patch->neighbour(middle + 1), y, east);
    }
  }

  const runtime::MemoryBudget& budget_;
  std::vector<Piece> taken_;
};

}  // namespace

void require_room_for_list(const runtime::MemoryBudget& budget, std::uint64_t cells) {
  // A cell is in a few lists at once.
  budget.require(cells * 4 * sizeof(Point), [] { return "listing the pattern's cells"; });
}

Clusters::Clusters(const engine::PatchMap& map, int parity, std::span<const engine::Glider> gliders,
                   const runtime::MemoryBudget& budget) {
  cells_.reserve(256);
  starts_.reserve(64);
  starts_.push_back(0);
  FloodFill fill(budget);
  map.for_each([&](engine::Patch& patch) {
    for (int y = 0; y < kernel::patch_rows; ++y) {
      while ((patch.rows(0)[y] | patch.rows(1)[y]) != 0) {
        for (const FloodFill::Piece& piece : fill.take_cluster(patch, y))
          append_word(cells_, piece.patch->corner + Point{0, piece.y}, piece.generations[parity]);
        end_cluster();
      }
    }
  });
  for (const engine::Glider& glider : gliders) {
    for (const Point cell : glider.cells()) cells_.push_back(cell);
    end_cluster();
  }
  most_cells_ = cells_.size() + fill.put_back() * kernel::patch_width;
}

void Clusters::end_cluster() {
  if (starts_.back() == cells_.size()) return;
  std::ranges::sort(std::span(cells_).subspan(starts_.back()), in_reading_order);
  starts_.push_back(cells_.size());
}

}  // namespace lanelife::objects
