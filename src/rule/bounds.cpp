#include "rule/bounds.hpp"

#include <cctype>
#include <charconv>

#include <lanelife/bounds.hpp>
#include <lanelife/error.hpp>

#include "rule/notation.hpp"

namespace lanelife {
namespace {

constexpr std::string_view edge_letters = "TPKCS";  // In the order of Edges::Kind.

/// Reads  ":" letter side ["," side]  where a side is  length ["*"] [("+" | "-") shift].
/// Spaces are ignored.
class SuffixParser {
 public:
  explicit SuffixParser(std::string_view text) : text_(text) { std::erase(text_, ' '); }

  Bounds parse() && {
    take(':');
    const std::size_t letter = edge_letters.find(static_cast<char>(std::toupper(peek())));
    if (letter == std::string_view::npos) refuse(next_, "must start with T, P, K, C or S");
    ++next_;
    kind_ = static_cast<Kind>(letter);

    const Side width = side("a width");
    const Side height = take(',') ? side("a height") : Side{width.length, width.length_at};
    if (next_ != text_.size()) refuse(next_, "have something unexpected");

    const Bounds bounds{{width.length, height.length}, edges(width, height)};
    if (!bounds.finite() && bounds.edges != Edges::torus() && bounds.edges != Edges::dead()) {
      refuse((width.length == 0 ? width : height).length_at,
             "are twisted or shifted, so no side can be endless");
    }
    return bounds.whole_plane() ? Bounds{} : bounds;
  }

 private:
  using Kind = Edges::Kind;
  using Sides = Edges::Sides;

  struct Side {
    std::int64_t length = 0;
    std::size_t length_at = 0;
    std::optional<std::size_t> twist_at{};
    std::int64_t shift = 0;
    std::size_t shift_at = 0;
  };

  [[noreturn]] void refuse(std::size_t at, const std::string& cause) const {
    const std::string where =
        at == text_.size() ? "at the end" : "at character " + std::to_string(at + 1);
    throw Error(ErrorCode::parse,
                "the bounds " + notation::in_quotes(text_) + " " + cause + ", " + where);
  }

  [[nodiscard]] unsigned char peek() const { return text_[next_]; }  // 0 at the end.

  bool take(char wanted) {
    if (text_[next_] != wanted) return false;
    ++next_;
    return true;
  }

  std::int64_t number(const std::string& what) {
    if (std::isdigit(peek()) == 0) refuse(next_, "need " + what);
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(&text_[next_], text_.data() + text_.size(), value);
    if (fault != std::errc{} || value > max_coordinate) {
      refuse(next_, "need " + what + " below 2^62");
    }
    next_ = end - text_.data();
    return value;
  }

  Side side(const std::string& what) {
    Side side{.length_at = next_};
    side.length = number(what);
    if (peek() == '*') {
      if (kind_ != Kind::klein_bottle) refuse(next_, "have a twist, which only K takes");
      side.twist_at = next_++;
    }
    if (peek() == '+' || peek() == '-') {
      if (kind_ != Kind::torus && kind_ != Kind::klein_bottle) {
        refuse(next_, "have a shift, which only T and K take");
      }
      side.shift_at = next_++;
      const std::int64_t distance = number("a shift");
      side.shift = text_[side.shift_at] == '-' ? -distance : distance;
      if (side.length != 0) side.shift %= side.length;
    }
    return side;
  }

  [[nodiscard]] Edges edges(const Side& width, const Side& height) const {
    if (kind_ == Kind::dead) return Edges::dead();
    if (kind_ == Kind::cross_surface) return Edges::cross_surface();
    if (kind_ == Kind::klein_bottle) return klein_bottle(width, height);
    if (kind_ == Kind::sphere) {
      if (width.length != height.length) refuse(height.length_at, "must be square for a sphere");
      return Edges::sphere();
    }
    if (height.shift == 0) return Edges::shifted_torus(Sides::top_and_bottom, width.shift);
    if (width.shift != 0) refuse(height.shift_at, "have a second shift");
    return Edges::shifted_torus(Sides::left_and_right, height.shift);
  }

  [[nodiscard]] Edges klein_bottle(const Side& width, const Side& height) const {
    if (width.twist_at && height.twist_at) {
      refuse(*height.twist_at, "have a second twist, which needs C and no stars");
    }
    const Side& twisted = width.twist_at ? width : height;
    const Side& straight = width.twist_at ? height : width;
    if (straight.shift != 0) refuse(straight.shift_at, "have a shift on the side with no twist");
    const Sides sides = width.twist_at ? Sides::top_and_bottom : Sides::left_and_right;
    const bool shifted = twisted.shift != 0 && twisted.length % 2 == 0;
    return shifted ? Edges::shifted_klein_bottle(sides) : Edges::klein_bottle(sides);
  }

  std::string text_;
  std::size_t next_ = 0;
  Kind kind_ = Kind::torus;
};

std::string suffix_of(const Bounds& bounds) {
  if (bounds.whole_plane()) return "";
  using Kind = Edges::Kind;
  using Sides = Edges::Sides;
  const Edges& edges = bounds.edges;
  const auto side = [&](std::int64_t length, Sides sides) {
    std::string text = std::to_string(length);
    if (sides != edges.sides()) return text;
    std::int64_t shift = length > 0 ? edges.shift() % length : edges.shift();
    if (edges.kind() == Kind::klein_bottle) {
      text += '*';
      if (length % 2 != 0) shift = 0;
    }
    if (shift > 0) text += '+';
    return shift == 0 ? text : text + std::to_string(shift);
  };
  std::string start = std::string{':', edge_letters[static_cast<std::size_t>(edges.kind())]} +
                      side(bounds.size.width, Sides::top_and_bottom);
  if (edges.kind() == Kind::sphere) return start;
  return start + ',' + side(bounds.size.height, Sides::left_and_right);
}

}  // namespace

std::string describe_bounds(Size size) {
  if (size == Size{}) return "the unbounded plane";
  if (size.height == 0)
    return "a tube of width " + std::to_string(size.width) + " and endless height";
  if (size.width == 0)
    return "a tube of height " + std::to_string(size.height) + " and endless width";
  return to_string(size);
}

void require_agreement(const StatedSize& one, const StatedSize& other) {
  if (one.size == other.size) return;
  throw Error(ErrorCode::invalid_argument, one.by + " disagrees with " + other.by);
}

Box window_around(const Bounds& bounds, std::optional<Box> live) {
  const Box across = bounds.size.width != 0 ? bounds.box() : live.value_or(Box{});
  const Box down = bounds.size.height != 0 ? bounds.box() : live.value_or(Box{});
  return {across.left, down.top, across.right, down.bottom};
}

Box Bounds::box() const {
  const auto first = [](std::int64_t side) { return side == 0 ? -max_coordinate : -(side / 2); };
  const auto last = [](std::int64_t side) { return side == 0 ? max_coordinate : (side - 1) / 2; };
  return {first(size.width), first(size.height), last(size.width), last(size.height)};
}

bool operator==(const Bounds& a, const Bounds& b) {
  return a.size == b.size && suffix_of(a) == suffix_of(b);
}

RuleString RuleString::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  RuleString parsed{Rule::parse(text.substr(0, colon))};
  if (colon != std::string_view::npos) parsed.bounds = SuffixParser(text.substr(colon)).parse();
  return parsed;
}

std::string to_string(const RuleString& rule) {
  const Bounds bounds = rule.bounds.value_or(Bounds{});
  bounds.edges.require_fit(bounds.size);
  return to_string(rule.rule) + suffix_of(bounds);
}

}  // namespace lanelife
