// What a reader found. Choosing the rule and the bounds, and placing the cells, is the same for
// every format, so readers leave it to place().
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <lanelife/io.hpp>

#include "io/input.hpp"

namespace lanelife::io {

/// A rule and perhaps a bounds suffix, as text, because the caller may replace either half.
class StatedRule {
 public:
  StatedRule(std::string_view text, Location where);

  [[nodiscard]] bool is_life_history() const;
  [[nodiscard]] Rule rule(const Input& input) const;
  [[nodiscard]] Bounds bounds(const Input& input) const;

 private:
  std::string rule_;
  std::string suffix_;
  Location where_;
};

struct Draft {
  /// Its cells count from the top left of the file's own rectangle. Its rule and bounds are unset.
  Pattern pattern{};
  std::optional<StatedRule> rule{};
  std::optional<Point> corner{};  ///< Where the file says that its rectangle lies.
  std::optional<Size> size{};     ///< What the file says that its rectangle measures.
  bool is_image = false;          ///< With no rule stated, `size` is then that of a torus.
  bool is_picture = false;        ///< `size` was measured, not stated in a header.
  Location where{};               ///< The line to blame if the cells do not fit.
  std::size_t comment_bytes = 0;
};

/// Throws for an empty size, or one that disagrees with the bounds.
void check_options(const ReadOptions& options);

/// Throws if the rule or the bounds that apply cannot be used. Readers call it before the cells.
void check_rule(const Draft& draft, const Input& input, const ReadOptions& options);

Pattern place(Draft draft, const Input& input, const ReadOptions& options);

/// Throws if a side passes 2^62, which is as far as a reader counts from a pattern's corner.
void require_short_sides(Box live);

/// Throws "the 5x3 pattern does not fit ..." unless every cell is inside.
void require_inside(const CellSet& cells, const Bounds& bounds);

}  // namespace lanelife::io
