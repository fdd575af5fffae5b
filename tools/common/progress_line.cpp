#include "tools/common/progress_line.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "tools/common/console.hpp"

namespace lanelife::cli {
namespace {

/// "512", "2.50k" or "10.0M".
std::string rounded(double amount) {
  std::string_view prefixes = " kMGTPE";
  while (amount >= 999.5 && prefixes.size() > 1) {
    amount /= 1000;
    prefixes.remove_prefix(1);
  }
  if (prefixes.front() == ' ') return fmt::format("{:.3g}", amount);
  const int whole_digits = 1 + int{amount >= 9.995} + int{amount >= 99.95};
  return fmt::format("{:.{}f}{}", amount, 3 - whole_digits, prefixes.front());
}

std::string time_text(double seconds) {
  constexpr double day = 24 * 3600;
  if (seconds >= 2 * day) return rounded(seconds / day) + " days";
  const auto whole = static_cast<int>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

std::string progress_text(std::uint64_t done, std::uint64_t total, std::string_view unit,
                          double seconds) {
  const auto part = static_cast<double>(done);
  const auto whole = static_cast<double>(total);
  std::string text = fmt::format("{}%  {} of {} {}", std::floor(100 * part / std::max(whole, 1.0)),
                                 rounded(part), rounded(whole), unit);
  if (done == 0 || seconds <= 0) return text;
  const double rate = part / seconds;
  return fmt::format("{}  {}/s  {} left", text, rounded(rate), time_text((whole - part) / rate));
}

ProgressLine::ProgressLine(std::uint64_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (columns_ > 0) show_status('\r' + std::string(columns_, ' ') + '\r');
}

void ProgressLine::update(std::uint64_t done) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now - drawn_at_ < std::chrono::milliseconds(200)) return;
  drawn_at_ = now;
  const std::chrono::duration<double> elapsed = now - start_;
  const std::string text = progress_text(done, total_, unit_, elapsed.count());
  columns_ = std::max(columns_, text.size());
  show_status(fmt::format("\r{:<{}}", text, columns_));
}

}  // namespace lanelife::cli
