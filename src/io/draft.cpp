#include "io/draft.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/text.hpp"

namespace lanelife::io {
namespace {

Rule choose_rule(const Draft& draft, const Input& input, const ReadOptions& options) {
  if (options.rule) return *options.rule;
  return draft.rule ? draft.rule->rule(input) : Rule();
}

Bounds choose_bounds(const Draft& draft, const Input& input, const ReadOptions& options) {
  if (options.bounds) return options.bounds->whole_plane() ? Bounds{} : *options.bounds;
  Bounds own{};
  if (draft.rule) {
    own = draft.rule->bounds(input);
  } else if (draft.is_image && draft.size) {
    own = {*draft.size, Edges::torus()};
  }
  return options.size ? Bounds{*options.size, own.edges} : own;
}

bool fits(Size size, const Bounds& bounds) {
  const Size room = bounds.box().size();
  return size.width <= room.width && size.height <= room.height;
}

Point centred_corner(Size size) { return {-(size.width / 2), -(size.height / 2)}; }

/// Where Golly puts a file that gives no position.
Point default_corner(const Draft& draft, const Bounds& bounds) {
  const std::optional<Size>& size = draft.size;
  if (bounds.whole_plane() || !size) return {};
  // Golly has no other place for a picture, but one that overhangs is meant to fill the bounds.
  if (draft.is_picture && bounds.box().contains(Box::at({}, *size))) return {};
  const bool believable = size->width > 0 && size->height > 0 && fits(*size, bounds);
  return centred_corner(believable ? *size : bounds.size);
}

/// How far to move cells whose bounding box is `live`.
Point choose_offset(const Draft& draft, Box live, const Bounds& bounds, const Input& input) {
  if (draft.corner) return *draft.corner;
  const Point corner = default_corner(draft, bounds);
  const bool inside = bounds.box().contains(Box::at(live.corner() + corner, live.size()));
  if (inside || !fits(live.size(), bounds)) return corner;
  // Golly would lose cells here, for want of a true size in the header.
  input.warn(draft.where, "the file's size is wrong or missing, so the " + to_string(live.size()) +
                              " box of its live cells was centred in the bounds");
  return centred_corner(live.size()) - live.corner();
}

}  // namespace

StatedRule::StatedRule(std::string_view text, Location where) : where_(where) {
  std::string compact(text);
  std::erase_if(compact, is_blank);
  if (compact.ends_with(',') && !has_any_of(compact, ":")) compact.pop_back();  // As in Golly.
  rule_ = compact.substr(0, compact.find(':'));
  suffix_ = compact.substr(rule_.size());
}

bool StatedRule::is_life_history() const { return equal_in_any_case(rule_, "LifeHistory"); }

Rule StatedRule::rule(const Input& input) const {
  if (rule_.empty() || is_life_history()) return {};
  return input.at(where_, [&] { return RuleString::parse(rule_).rule; });
}

Bounds StatedRule::bounds(const Input& input) const {
  return input.at(where_, [&] {
    return RuleString::parse(to_string(Rule()) + suffix_).bounds.value_or(Bounds{});
  });
}

void check_options(const ReadOptions& options) {
  if (!options.size) return;
  const Size size = *options.size;
  if (size.width < 1 || size.height < 1) {
    throw Error(ErrorCode::invalid_argument, "the size " + to_string(size) + " holds no cells");
  }
  if (options.bounds && options.bounds->size != size) {
    throw Error(ErrorCode::invalid_argument, "the size " + to_string(size) +
                                                 " disagrees with the rule's bounds of " +
                                                 to_string(options.bounds->size));
  }
}

void check_rule(const Draft& draft, const Input& input, const ReadOptions& options) {
  choose_rule(draft, input, options);
  choose_bounds(draft, input, options);
}

Pattern place(Draft draft, const Input& input, const ReadOptions& options) {
  Pattern& pattern = draft.pattern;
  pattern.rule = choose_rule(draft, input, options);
  pattern.bounds = choose_bounds(draft, input, options);
  const std::optional<Box> live = pattern.cells.bounding_box();
  if (!live) {
    pattern.cells = {};
    return std::move(pattern);
  }
  const Point offset = choose_offset(draft, *live, pattern.bounds, input);
  return input.at(draft.where, [&] {
    pattern.cells.translate(offset);
    require_inside(pattern.cells, pattern.bounds);
    return std::move(pattern);
  });
}

void require_short_sides(Box live) {
  if (std::max(live.right - live.left, live.bottom - live.top) > max_coordinate) {
    throw Error(ErrorCode::invalid_argument, "the pattern passes 2^62 cells a side");
  }
}

void require_inside(const CellSet& cells, const Bounds& bounds) {
  const std::optional<Box> live = cells.bounding_box();
  const Box room = bounds.box();
  if (!live || room.contains(*live)) return;
  std::string message = "the " + to_string(live->size()) + " pattern does not fit the " +
                        to_string(bounds.size) + " bounds";
  if (fits(live->size(), bounds)) {
    message += " at its position " + to_string(live->corner()) + ": they run from " +
               to_string(room.corner()) + " to " + to_string(Point{room.right, room.bottom});
  }
  throw Error(ErrorCode::invalid_argument, message);
}

}  // namespace lanelife::io
