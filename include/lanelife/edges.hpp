#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/export.h>
#include <lanelife/geometry.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

/// What lies beyond the sides of a board. These are Golly's topologies.
class Edges {
 public:
  enum class Kind { torus, dead, klein_bottle, cross_surface, sphere };
  enum class Sides { top_and_bottom, left_and_right };

  /// A torus.
  constexpr Edges() = default;

  /// Opposite sides are joined.
  static constexpr Edges torus() { return Edges(Kind::torus); }
  /// Every cell outside is dead, and stays dead.
  static constexpr Edges dead() { return Edges(Kind::dead); }
  /// A torus on which crossing the bottom adds `shift` to x, or crossing the right adds it to y.
  static constexpr Edges shifted_torus(Sides shifted, std::int64_t shift) {
    return shift == 0 ? torus() : Edges(Kind::torus, shifted, shift);
  }
  /// A torus with one pair of sides joined in reverse: x becomes width - 1 - x, or likewise y.
  static constexpr Edges klein_bottle(Sides twisted) { return Edges(Kind::klein_bottle, twisted); }
  /// The same, but x becomes width - 2 - x. As in Golly, sides of odd length are not shifted.
  static constexpr Edges shifted_klein_bottle(Sides twisted) {
    return Edges(Kind::klein_bottle, twisted, 1);
  }
  /// Both pairs are joined in reverse. Diagonally beyond a corner lies that corner.
  static constexpr Edges cross_surface() { return Edges(Kind::cross_surface); }
  /// The top of a square is joined to its left, and the bottom to its right. Diagonally beyond a
  /// corner lies that corner.
  static constexpr Edges sphere() { return Edges(Kind::sphere); }

  [[nodiscard]] constexpr Kind kind() const { return kind_; }
  /// The pair that a shifted torus shifts, or a Klein bottle twists.
  [[nodiscard]] constexpr Sides sides() const { return sides_; }
  [[nodiscard]] constexpr std::int64_t shift() const { return shift_; }

  /// Throws for a sphere that is not square, and for a side of 0, which is endless, unless the
  /// edges are torus() or dead().
  void require_fit(Size size) const;

  /// The cell of the board that is seen at `position`, which is on the board or touches it.
  /// Nothing is seen beyond a dead edge. The edges must fit the board.
  [[nodiscard]] std::optional<Point> cell_at(Point position, Size board) const;

  friend constexpr bool operator==(const Edges&, const Edges&) = default;

 private:
  explicit constexpr Edges(Kind kind, Sides sides = Sides::top_and_bottom, std::int64_t shift = 0)
      : kind_(kind), sides_(sides), shift_(shift) {}

  Kind kind_ = Kind::torus;
  Sides sides_ = Sides::top_and_bottom;
  std::int64_t shift_ = 0;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
