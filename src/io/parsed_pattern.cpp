#include "io/parsed_pattern.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/stream/text.hpp"
#include "rule/bounds.hpp"
#include "rule/notation.hpp"

namespace lanelife::io {
namespace {

Rule choose_rule(const ParsedPattern& parsed, const Input& input, const ReadOptions& options) {
  if (options.rule) return *options.rule;
  return parsed.rule ? parsed.rule->rule(input) : Rule();
}

Bounds choose_bounds(const ParsedPattern& parsed, const Input& input, const ReadOptions& options) {
  if (options.bounds) return options.bounds->whole_plane() ? Bounds{} : *options.bounds;
  Bounds own{};
  if (parsed.rule) {
    own = parsed.rule->bounds(input);
  } else if (parsed.is_image && parsed.size) {
    own = {*parsed.size, Edges::torus()};
  }
  return options.size ? Bounds{*options.size, own.edges} : own;
}

bool fits(Size size, const Bounds& bounds) {
  const Size room = bounds.box().size();
  return size.width <= room.width && size.height <= room.height;
}

/// The coordinates inside the bounds, leaving out an endless axis.
std::string describe_range(const Bounds& bounds) {
  const Box box = bounds.box();
  const auto range = [](auto first, auto last) {
    using std::to_string;
    return " from " + to_string(first) + " to " + to_string(last);
  };
  if (bounds.size.height == 0) return "x runs" + range(box.left, box.right);
  if (bounds.size.width == 0) return "y runs" + range(box.top, box.bottom);
  return "they run" + range(box.corner(), Point{box.right, box.bottom});
}

Point centred_corner(Size size) { return {-(size.width / 2), -(size.height / 2)}; }

/// Where Golly puts a file that gives no position.
Point default_corner(const ParsedPattern& parsed, const Bounds& bounds) {
  const std::optional<Size>& size = parsed.size;
  if (bounds.whole_plane() || !size) return {};
  // Golly puts a text picture at (0, 0). One that does not fit there is centred, as RLE is.
  if (parsed.size_is_measured && bounds.box().contains(Box::at({}, *size))) return {};
  const bool plausible = size->width > 0 && size->height > 0 && fits(*size, bounds);
  return centred_corner(plausible ? *size : bounds.size);
}

/// How far to move cells whose bounding box is `live`.
Point choose_offset(const ParsedPattern& parsed, Box live, const Bounds& bounds,
                    const Input& input) {
  if (parsed.corner) return *parsed.corner;
  const Point corner = default_corner(parsed, bounds);
  const bool inside = bounds.box().contains(Box::at(live.corner() + corner, live.size()));
  if (inside || !fits(live.size(), bounds)) return corner;
  // The header's size is wrong or missing, and Golly would crop the cells here.
  input.warn(parsed.where, "the file's size is wrong or missing, so the " + to_string(live.size()) +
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

int StatedRule::states() const { return notation::marks_of(rule_).states; }

Rule StatedRule::rule(const Input& input) const {
  if (rule_.empty()) return {};
  try {
    return Rule::parse(rule_);
  } catch (const Error& error) {
    input.fail(where_, error.what() + std::string("; --rule replaces it"), error.code());
  }
}

Bounds StatedRule::bounds(const Input& input) const {
  return input.at(where_, [&] {
    return RuleString::parse(to_string(Rule()) + suffix_).bounds.value_or(Bounds{});
  });
}

bool is_live_state(std::uint64_t state, int states) {
  if (std::cmp_greater_equal(state, states)) {
    throw Error(ErrorCode::unsupported, "state " + std::to_string(state) +
                                            " belongs to a pattern with more than two states");
  }
  if (state == 6) {
    throw Error(ErrorCode::unsupported,
                "state 6 of a History or Super rule kills its neighbours, so it is no mere mark");
  }
  return state % 2 == 1;
}

void check_options(const ReadOptions& options) {
  if (!options.size) return;
  const Size size = *options.size;
  if (size.width < 1 || size.height < 1) {
    throw Error(ErrorCode::invalid_argument, "the size " + to_string(size) + " holds no cells");
  }
  if (!options.bounds) return;
  require_agreement(
      {size, "the size " + to_string(size)},
      {options.bounds->size, "the rule's bounds, " + describe_bounds(options.bounds->size)});
}

void check_rule(const ParsedPattern& parsed, const Input& input, const ReadOptions& options) {
  choose_rule(parsed, input, options);
  choose_bounds(parsed, input, options);
}

Pattern place(ParsedPattern parsed, const Input& input, const ReadOptions& options) {
  Pattern& pattern = parsed.pattern;
  pattern.rule = choose_rule(parsed, input, options);
  pattern.bounds = choose_bounds(parsed, input, options);
  const std::optional<Box> live = pattern.cells.bounding_box();
  if (!live) {
    pattern.cells = {};
    return std::move(pattern);
  }
  const Point offset = choose_offset(parsed, *live, pattern.bounds, input);
  return input.at(parsed.where, [&] {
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
  std::string message = "the " + to_string(live->size()) + " pattern does not fit " +
                        (bounds.finite() ? "the " + to_string(bounds.size) + " bounds"
                                         : describe_bounds(bounds.size));
  if (fits(live->size(), bounds)) {
    message += " at its position " + to_string(live->corner()) + ": " + describe_range(bounds);
  }
  throw Error(ErrorCode::invalid_argument, message);
}

}  // namespace lanelife::io
