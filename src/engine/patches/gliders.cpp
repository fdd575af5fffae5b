#include "engine/patches/gliders.hpp"

#include <algorithm>
#include <tuple>

#include "board/storage.hpp"

namespace lanelife::engine {
namespace {

// The phases for heading (1, 1). The other headings mirror them.
//
//   . # .   # . #   . . #   # . .
//   . . #   . # #   # . #   . # #
//   # # #   . # .   . # #   # # .
constexpr std::array<std::array<Point, Glider::population>, Glider::period> glider_cells{{
    {{{0, -1}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}},
    {{{-1, -1}, {1, -1}, {0, 0}, {1, 0}, {0, 1}}},
    {{{1, -1}, {-1, 0}, {1, 0}, {0, 1}, {1, 1}}},
    {{{-1, -1}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}}},
}};
/// How far the centre has moved since phase 0.
constexpr std::array<Point, Glider::period> centre_moves{{{0, 0}, {0, 1}, {0, 1}, {1, 1}}};

/// Within a period, no cell of a glider gets further than this from where its centre was.
constexpr std::int64_t glider_reach = 2;

constexpr Point mirrored(Point offset, Point heading) {
  return {offset.x * heading.x, offset.y * heading.y};
}

const char* describe_gliders() { return "the pattern"; }

void add_neighbourhoods(const Glider& glider, Rule::Table& met) {
  std::array<std::array<unsigned, 5>, 5> around{};
  for (const Point cell : glider.cells()) {
    for (int bit = 0; bit < 9; ++bit)
      around[cell.y + bit / 3 + 1][cell.x + bit % 3 + 1] |= 1U << bit;
  }
  for (const auto& row : around) {
    for (const unsigned neighbourhood : row) met.set(neighbourhood);
  }
}

}  // namespace

const Rule::Table& Glider::neighbourhoods() {
  static const Rule::Table all = [] {
    Rule::Table met;
    met.set(0);
    for (const Point way : headings) {
      for (int time = 0; time < period; ++time) add_neighbourhoods({{}, way, time}, met);
    }
    return met;
  }();
  return all;
}

bool Glider::flies_under(const Rule& rule) {
  return ((rule.table() ^ Rule().table()) & neighbourhoods()).none();
}

std::array<Point, Glider::population> Glider::cells() const {
  std::array<Point, population> cells = glider_cells[phase];
  for (Point& cell : cells) cell = centre + mirrored(cell, heading);
  return cells;
}

Glider Glider::after(std::uint64_t generations) const {
  const std::uint64_t phases = phase + generations % period;
  const auto periods = static_cast<std::int64_t>(generations / period + phases / period);
  const Point move = Point{periods, periods} + centre_moves[phases % period] - centre_moves[phase];
  return {centre + mirrored(move, heading), heading, static_cast<int>(phases % period)};
}

// As drawn above, the odd phases have the corner cell behind the centre, and the even ones do not.
std::int64_t Glider::rear() const { return lead_of(centre, heading) - 1 - phase % 2; }

bool FreeGliders::InReadingOrder::operator()(const Glider& a, const Glider& b) const {
  return std::tie(a.centre.y, a.centre.x) < std::tie(b.centre.y, b.centre.x);
}

Point FreeGliders::travel(Point heading) const {
  const auto periods = static_cast<std::int64_t>(time_ / Glider::period);
  return mirrored({periods, periods}, heading);
}

void FreeGliders::add(std::span<const Glider> gliders) {
  const Point heading = gliders.front().heading;
  std::set<Glider, InReadingOrder> added;
  for (const Glider& glider : gliders) {
    // Back to time 0, by going on to the end of a period and then back by whole ones.
    Glider start = glider.after(Glider::period - time_ % Glider::period);
    start.centre = start.centre - travel(heading) - heading;
    added.insert(start);
  }
  budget_.resize(reservation_, (size_ + gliders.size()) * bytes_per_glider, describe_gliders);

  size_ += gliders.size();
  Stream& stream = streams_[std::ranges::find(headings, heading) - headings.begin()];
  if (stream.starts.empty()) stream.centres = Box::at(added.begin()->centre, {1, 1});
  for (const Glider& start : added) {
    stream.centres = enclosing(stream.centres, Box::at(start.centre, {1, 1}));
  }
  stream.starts.merge(added);
  for (const Glider& glider : gliders) {
    stream.twice_rear = std::min(stream.twice_rear, 2 * glider.rear() + glider.phase % 2);
    const Point ahead = mirrored(glider.centre, heading);
    const std::uint64_t periods = max_coordinate - std::max(ahead.x, ahead.y) - glider_reach;
    const std::uint64_t room = runtime::saturating_product(periods, Glider::period);
    last_time_ = std::min(last_time_, runtime::saturating_sum(time_, room));
  }
}

void FreeGliders::copy_from(const FreeGliders& other) {
  auto reservation = budget_.reserve(other.size_ * bytes_per_glider, describe_gliders);
  streams_ = decltype(streams_)(other.streams_);
  reservation_ = std::move(reservation);
  size_ = other.size_;
  time_ = other.time_;
  last_time_ = other.last_time_;
}

void FreeGliders::clear() {
  streams_ = {};
  reservation_ = {};
  size_ = 0;
  time_ = 0;
  last_time_ = UINT64_MAX;
}

std::uint64_t FreeGliders::room_for(std::uint64_t most) const {
  if (time_ == last_time_) throw_near_last_coordinate();
  return std::min(most, last_time_ - time_);
}

void FreeGliders::advance(std::uint64_t generations) {
  if (size_ == 0) return;
  time_ += generations;
  for (Stream& stream : streams_) {
    stream.twice_rear += static_cast<std::int64_t>(
        std::min<std::uint64_t>(generations, far_ahead - stream.twice_rear));
  }
}

bool FreeGliders::are_clear_of(Box area) const {
  if (size_ == 0) return true;
  if (!home.contains(area)) return false;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (lead_of(front_of(area, headings[i]), headings[i]) > greatest_safe_lead(i)) return false;
  }
  return true;
}

Box FreeGliders::box_of(std::size_t heading) const {
  const Box starts = streams_[heading].centres;
  const Point moved = travel(headings[heading]);
  return {starts.left + moved.x - glider_reach, starts.top + moved.y - glider_reach,
          starts.right + moved.x + glider_reach, starts.bottom + moved.y + glider_reach};
}

std::optional<Box> FreeGliders::rough_box() const {
  std::optional<Box> all;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (!streams_[i].starts.empty()) all = enclosing(all.value_or(box_of(i)), box_of(i));
  }
  return all;
}

/// The first glider of a heading that may have cells in row `y` or below.
auto FreeGliders::first_to_reach(std::size_t heading, std::int64_t y) const {
  const Box box = box_of(heading);
  const std::int64_t row = std::clamp(y, box.top, box.bottom + 1) - travel(headings[heading]).y;
  return streams_[heading].starts.lower_bound({{INT64_MIN, row - glider_reach}, {}});
}

std::optional<std::int64_t> FreeGliders::first_row_from(std::int64_t y) const {
  std::optional<std::int64_t> first;
  for (std::size_t i = 0; size_ != 0 && i < headings.size(); ++i) {
    const auto start = first_to_reach(i, y);
    if (start == streams_[i].starts.end()) continue;
    const std::int64_t row = std::max(y, start->centre.y + travel(headings[i]).y - glider_reach);
    first = std::min(first.value_or(row), row);
  }
  return first;
}

std::vector<Glider> FreeGliders::list() const {
  std::vector<Glider> all;
  all.reserve(size_);
  for (const Stream& stream : streams_) {
    for (const Glider& start : stream.starts) all.push_back(start.after(time_));
  }
  return all;
}

void FreeGliders::for_each_cell(Box window, const std::function<void(Point)>& visit) const {
  for (std::size_t i = 0; size_ != 0 && i < headings.size(); ++i) {
    if (is_empty(overlap(box_of(i), window))) continue;
    for (auto start = first_to_reach(i, window.top); start != streams_[i].starts.end(); ++start) {
      if (start->centre.y + travel(headings[i]).y - glider_reach > window.bottom) break;
      for (const Point cell : start->after(time_).cells()) {
        if (window.contains(cell)) visit(cell);
      }
    }
  }
}

}  // namespace lanelife::engine
