#include "tools/common/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include <fmt/core.h>

#include <lanelife/engine.hpp>

#include "tools/common/command.hpp"

namespace lanelife::cli {
namespace {

constexpr std::uint64_t max_threads = 4096;

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected) {
  refuse(fmt::format("expected {}, not '{}'", expected, text));
}

/// The number that is all of `text`, if it lies in the range. NaN lies in none.
template <typename Number>
std::optional<Number> number_within(std::string_view text, Number least, Number most) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc{} && stop == end && least <= number && number <= most) return number;
  return std::nullopt;
}

std::uint64_t parse_up_to(std::string_view text, std::uint64_t most) {
  if (const auto number = number_within<std::uint64_t>(text, 0, most)) return *number;
  refuse_value(text, fmt::format("a whole number from 0 to {}", most));
}

/// As in GNU tools, K and KiB are 1024 bytes and KB is 1000.
std::optional<double> bytes_in_unit(std::string unit) {
  std::ranges::transform(unit, unit.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  if (unit.empty() || unit == "B") return 1;
  const std::size_t prefix = std::string_view("KMGT").find(unit.front());
  if (prefix == std::string_view::npos) return std::nullopt;
  const std::string rest = unit.substr(1);
  if (rest.empty() || rest == "IB") return std::pow(1024, prefix + 1);
  if (rest == "B") return std::pow(1000, prefix + 1);
  return std::nullopt;
}

}  // namespace

std::uint64_t parse_count(std::string_view text) {
  return parse_up_to(text, std::numeric_limits<std::uint64_t>::max());
}

int parse_threads(std::string_view text) {
  return static_cast<int>(parse_up_to(text, max_threads));
}

double parse_density(std::string_view text) {
  if (const auto density = number_within(text, 0.0, 1.0)) return *density;
  refuse_value(text, "a density from 0 to 1");
}

double parse_amount(std::string_view text) {
  if (const auto amount = number_within(text, 0.0, std::numeric_limits<double>::max()))
    return *amount;
  refuse_value(text, "a number, 0 or more");
}

Size parse_size(std::string_view text) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const auto width = number_within<std::int64_t>(text.substr(0, cross), 1, max_coordinate);
    const auto height = number_within<std::int64_t>(text.substr(cross + 1), 1, max_coordinate);
    if (width && height) return {*width, *height};
  }
  refuse_value(text, "a size such as 640x480, with sides from 1 to 2^62 - 1");
}

std::uint64_t parse_bytes(std::string_view text) {
  constexpr double too_many = 0x1p64;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto count = number_within(text.substr(0, digits), 0.0, too_many);
  const auto unit = bytes_in_unit(std::string(text.substr(digits)));
  const double bytes = count && unit ? *count * *unit : 0;
  if (bytes < 1 || bytes >= too_many) {
    refuse_value(text, "an amount such as 512M or 1.5G, at least 1 byte and under 2^64");
  }
  return static_cast<std::uint64_t>(bytes);
}

std::string parse_kernel(std::string_view text) {
  if (text.empty()) refuse_value(text, "a name from `lanelife kernels`");
  return std::string(Engine({.kernel = std::string(text)}).kernel());
}

std::filesystem::path parse_path(std::string_view text) {
  if (text.empty()) refuse_value(text, "a file name");
  return text;
}

}  // namespace lanelife::cli
