#pragma once

#include <optional>

#include <lanelife/geometry.hpp>

namespace lanelife {

/// What lies beyond the sides of a board.
class Edges {
 public:
  enum class Kind { torus, dead };

  /// A torus.
  constexpr Edges() = default;

  /// Opposite sides are joined.
  static constexpr Edges torus() { return Edges(Kind::torus); }
  /// Every cell outside is dead, and stays dead.
  static constexpr Edges dead() { return Edges(Kind::dead); }

  [[nodiscard]] constexpr Kind kind() const { return kind_; }

  /// The cell of the board that is seen at `position`, which is on the board or touches it.
  /// Nothing is seen beyond a dead edge.
  [[nodiscard]] std::optional<Point> cell_at(Point position, Size board) const;

  friend constexpr bool operator==(const Edges&, const Edges&) = default;

 private:
  explicit constexpr Edges(Kind kind) : kind_(kind) {}

  Kind kind_ = Kind::torus;
};

}  // namespace lanelife
