// What a reader found. Choosing the rule and the bounds, and placing the cells, is the same for
// every format, so readers leave it to place().
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <lanelife/io.hpp>

#include "io/stream/input.hpp"

namespace lanelife::io {

/// All that the caller of read() or load() asked for.
struct ReadSettings : ReadOptions {
  Interpretation interpretation;
};

/// A file's rule and bounds suffix. They stay text until they are needed, because one that
/// ReadOptions replaces need not be supported.
class StatedRule {
 public:
  StatedRule(std::string_view text, Location where);

  /// 2, unless the rule ends in "History" or "Super", which add states that mark cells.
  [[nodiscard]] int states() const;
  [[nodiscard]] Rule rule(const Input& input) const;
  [[nodiscard]] Bounds bounds(const Input& input) const;

 private:
  std::string rule_;
  std::string suffix_;
  Location where_;
};

/// Whether a state is alive under a rule that has so many. Throws if two states cannot stand for
/// it.
bool is_live_state(std::uint64_t state, int states);

inline constexpr const char* marks_warning =
    "the marks of a History or Super rule were dropped, and only the live cells were kept";

struct ParsedPattern {
  /// Its cells count from the top left of the file's own rectangle. Its rule and bounds are unset.
  Pattern pattern{};
  std::optional<StatedRule> rule{};
  std::optional<Point> corner{};  ///< Where the file says that its rectangle lies.
  std::optional<Size> size{};     ///< What the file says that its rectangle measures.
  bool is_image = false;          ///< If it states no rule, it is a torus of `size`.
  bool size_is_measured = false;  ///< The file has no header that states `size`.
  Location where{};               ///< The line to blame if the cells do not fit.
  std::size_t comment_bytes = 0;
};

/// Throws for an empty size, or one that disagrees with the bounds.
void check_options(const ReadOptions& options);

/// Throws if the rule or the bounds that apply cannot be used. Readers call it before they read
/// the cells, so that a bad rule is reported first.
void check_rule(const ParsedPattern& parsed, const Input& input, const ReadOptions& options);

/// Chooses the rule and the bounds, and moves the cells to their coordinates.
Pattern place(ParsedPattern parsed, const Input& input, const ReadOptions& options);

/// Throws if a side is longer than 2^62 cells, because a reader could not read such a file back.
void require_short_sides(Box live);

/// Throws "the 5x3 pattern does not fit ..." unless every cell is inside.
void require_inside(const CellSet& cells, const Bounds& bounds);

}  // namespace lanelife::io
