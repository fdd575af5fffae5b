// Lets a CellSet read cells where they lie, so that saving a universe needs no copy of it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <lanelife/board.hpp>
#include <lanelife/cell_set.hpp>

namespace lanelife {

class CellSource {
 public:
  /// Bit i of `cells` is the cell at start.x + i.
  using WordVisitor = std::function<void(Point start, std::uint64_t cells)>;

  virtual ~CellSource() = default;

  [[nodiscard]] virtual std::uint64_t population() const = 0;
  [[nodiscard]] virtual std::optional<Box> bounding_box() const = 0;
  /// Visits words that are not 0, so that the live cells come once each, in reading order.
  virtual void for_each_word(const WordVisitor& visit) const = 0;
  /// As CellSet::view().
  [[nodiscard]] virtual std::optional<ConstBoardView> view(Box /*window*/) const {
    return std::nullopt;
  }
};

/// CellSource::for_each_word() for a board whose top left cell is at `corner`.
void for_each_live_word(ConstBoardView board, Point corner, const CellSource::WordVisitor& visit);

/// What the library may do with a CellSet beyond its public methods.
struct CellSetAccess {
  /// The most that copy_of() takes for each of the source's words.
  static constexpr std::uint64_t bytes_per_word = 34;

  /// A set that reads the source, as its copies do.
  static CellSet reading(std::shared_ptr<const CellSource> source);
  /// Like the constructor from a board, but if this throws, the board is still the caller's.
  static CellSet taking(Board& board, Point corner);
  static CellSet copy_of(const CellSource& source, std::uint64_t max_memory);
  /// The memory that the set holds, not counting a source.
  static std::uint64_t bytes(const CellSet& cells);
};

}  // namespace lanelife
