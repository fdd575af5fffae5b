#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lanelife/export.h>
#include <lanelife/edges.hpp>
#include <lanelife/geometry.hpp>
#include <lanelife/rule.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

struct Bounds;
// GCC does not export a function that is declared only as a friend.
bool operator==(const Bounds& a, const Bounds& b);

/// The extent of a world. As in Golly, a side of 0 is endless, so the default is the whole plane.
struct Bounds {
  Size size{};
  Edges edges{};

  /// Whether both sides are finite.
  [[nodiscard]] bool finite() const { return size.width != 0 && size.height != 0; }
  /// Whether both sides are endless.
  [[nodiscard]] bool whole_plane() const { return size == Size{}; }

  /// The cells inside. Golly's placement puts the top left one at (-width / 2, -height / 2).
  /// An endless side runs to max_coordinate.
  [[nodiscard]] Box box() const;

  /// Edges count as equal if they are spelled the same at this size. The whole plane has none.
  // NOLINTNEXTLINE(readability-redundant-declaration)
  friend bool operator==(const Bounds& a, const Bounds& b);
};

/// A Golly string such as "B3/S23:T64,64".
struct RuleString {
  Rule rule{};
  std::optional<Bounds> bounds{};  ///< Absent if there is no suffix.

  static RuleString parse(std::string_view text);

  friend bool operator==(const RuleString&, const RuleString&) = default;
};

/// The canonical spelling, in which the unbounded plane has no suffix. Throws if the edges do not
/// fit the size.
std::string to_string(const RuleString& rule);

}  // namespace lanelife
LANELIFE_END_EXPORTS
