#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>

#include "engine/dense_cells.hpp"
#include "engine/patches/sparse_cells.hpp"
#include "engine/workshop.hpp"

namespace lanelife::engine {

/// Cells that move between a board and patches, to whichever steps them faster. A finite world
/// keeps its board meanwhile, so it can always go back.
class World {
 public:
  /// Steps the caller's board, for `lifetime` generations at most. The board is up to date only
  /// after write_back().
  World(Workshop& workshop, BoardView board, std::uint64_t lifetime);
  World(Workshop& workshop, const Bounds& bounds, CellSet cells);

  /// If this throws, the world is whole at the age that it reached.
  void advance(std::uint64_t generations);
  void write_back() const;
  /// A finite world's cells, without a copy. Good until the next change.
  [[nodiscard]] ConstBoardView board() const;

  /// The generations advanced.
  [[nodiscard]] std::uint64_t age() const { return age_; }
  [[nodiscard]] bool is_sparse() const { return sparse_.has_value(); }

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive);
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;
  [[nodiscard]] CellSet cells() const&;
  [[nodiscard]] CellSet cells() &&;

 private:
  /// Each of these does some of `left`, or changes the layout.
  void advance_dense(std::uint64_t left);
  void advance_sparse(std::uint64_t left);
  void count(std::uint64_t generations);

  /// Whether to go sparse. It also sets the time of the next look.
  bool look_for_idleness(std::uint64_t left);
  [[nodiscard]] bool too_busy_for_patches() const;

  /// These two do nothing if memory is short.
  void go_sparse();
  void go_dense();
  void wait_longer();

  std::optional<SparseCells> sparse_;
  std::optional<DenseCells> dense_;
  Workshop& workshop_;
  Bounds bounds_;
  bool may_skip_;
  std::optional<std::uint64_t> lifetime_;
  std::uint64_t age_ = 0;
  std::uint64_t call_length_ = 0;
  std::uint64_t until_look_ = 0;  ///< Generations before the layout is thought about again.
  std::uint64_t patience_ = 0;    ///< How long to stay dense after patches did not pay.
};

}  // namespace lanelife::engine
