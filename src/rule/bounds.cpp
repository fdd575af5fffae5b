#include <cctype>
#include <charconv>

#include <lanelife/bounds.hpp>
#include <lanelife/error.hpp>

namespace lanelife {
namespace {

/// Reads "T64,32" or "P64". Spaces mean nothing.
Bounds parse_suffix(std::string_view text) {
  std::string suffix(text);
  std::erase(suffix, ' ');
  const auto refuse = [&](ErrorCode code, const std::string& cause) {
    return Error(code, "the bounds ':" + suffix + "' " + cause);
  };

  const int letter = std::toupper(static_cast<unsigned char>(suffix[0]));
  if (letter == 'K' || letter == 'C' || letter == 'S' ||
      suffix.find_first_of("+-") != std::string::npos) {
    throw refuse(ErrorCode::unsupported, "are not supported: only a plain T or P is");
  }
  if (letter != 'T' && letter != 'P') throw refuse(ErrorCode::parse, "must start with T or P");

  const auto side = [&](std::string_view digits) {
    std::int64_t cells = 0;
    const auto [end, fault] = std::from_chars(digits.begin(), digits.end(), cells);
    if (fault != std::errc{} || end != digits.end() || cells > max_coordinate) {
      throw refuse(ErrorCode::parse, "need a width and a height below 2^62, as in :T64,32");
    }
    return cells;
  };
  const std::string_view sides = std::string_view(suffix).substr(1);
  const std::size_t comma = sides.find(',');
  const std::int64_t width = side(sides.substr(0, comma));
  const Size size{width, comma == std::string_view::npos ? width : side(sides.substr(comma + 1))};
  if (size == Size{}) return {};
  return {size, letter == 'T' ? Edges::torus() : Edges::dead()};
}

}  // namespace

Box Bounds::box() const {
  const auto first = [](std::int64_t side) { return side == 0 ? -max_coordinate : -(side / 2); };
  const auto last = [](std::int64_t side) { return side == 0 ? max_coordinate : (side - 1) / 2; };
  return {first(size.width), first(size.height), last(size.width), last(size.height)};
}

RuleString RuleString::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  RuleString parsed{Rule::parse(text.substr(0, colon))};
  if (colon != std::string_view::npos) parsed.bounds = parse_suffix(text.substr(colon + 1));
  return parsed;
}

std::string to_string(const RuleString& rule) {
  if (!rule.bounds || rule.bounds->whole_plane()) return to_string(rule.rule);
  const auto [size, edges] = *rule.bounds;
  return to_string(rule.rule) + (edges == Edges::dead() ? ":P" : ":T") +
         std::to_string(size.width) + ',' + std::to_string(size.height);
}

}  // namespace lanelife
