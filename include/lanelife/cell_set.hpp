#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <lanelife/export.h>
#include <lanelife/board.hpp>
#include <lanelife/geometry.hpp>

namespace lanelife {
struct CellSetAccess;
}

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

class CellSet;
// GCC does not export a function that is declared only as a friend.
bool operator==(const CellSet& a, const CellSet& b);

/// Live cells anywhere on the plane: what passes between a file and a Universe. Made from a Board
/// it keeps that board; made from runs it takes memory by the run, however far apart they lie.
class CellSet {
 public:
  class Builder;

  CellSet();
  /// The board's cells, with its top left cell at `corner`.
  explicit CellSet(Board board, Point corner = {});

  CellSet(const CellSet& other);
  CellSet& operator=(const CellSet& other);
  CellSet(CellSet&& other) noexcept;
  CellSet& operator=(CellSet&& other) noexcept;
  ~CellSet();

  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// Moves every cell. Throws if one would pass max_coordinate.
  void translate(Point offset);

  /// Visits each unbroken horizontal run of live cells, in reading order.
  void for_each_run(const std::function<void(Point start, std::int64_t length)>& visit) const;

  /// The cells as a board that covers `window`. Throws if a live cell lies outside it.
  [[nodiscard]] Board to_board(Box window, std::uint64_t max_memory = 0) const&;
  /// The same, without a copy if the set was made from a board that covers exactly `window`.
  [[nodiscard]] Board to_board(Box window, std::uint64_t max_memory = 0) &&;

  /// The board that the set was made from, if it covers exactly `window`. Saves a writer a copy.
  [[nodiscard]] std::optional<ConstBoardView> view(Box window) const;

  // NOLINTNEXTLINE(readability-redundant-declaration)
  friend bool operator==(const CellSet& a, const CellSet& b);

 private:
  friend CellSetAccess;
  struct State;
  std::unique_ptr<State> state_;
};

class CellSet::Builder {
 public:
  explicit Builder(std::uint64_t max_memory = 0);

  /// Adds `length` live cells from `start` rightward. Runs must come in reading order.
  void add_run(Point start, std::int64_t length);

  [[nodiscard]] CellSet finish() &&;

 private:
  CellSet cells_;
  std::uint64_t max_memory_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
