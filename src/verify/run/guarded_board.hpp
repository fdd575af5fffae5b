// A board placed in memory so that a kernel cannot stray from it unnoticed:
//
//   | guard | canaries | row 0 | padding | row 1 | padding | last row | gap | guard |
//
// or, at the start, with the gap first and the canaries last. An access to a guard is a crash. The
// canaries, padding and gap hold noise: a write there is seen, and a read that matters shows in
// the cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <lanelife/board.hpp>

#include "system/guarded_memory.hpp"
#include "verify/cases/setup.hpp"

namespace lanelife::verify {

/// What was wrong with a call.
struct Fault {
  std::string cause;
  std::optional<Board> actual{};
};

/// In reading order. The boards have the same size.
std::optional<Point> first_difference(const Board& a, const Board& b);

/// What the bits past the width hold, before a call and after it.
enum class Tails { noise, zero };

class GuardedBoard {
 public:
  /// Fills all of its memory with noise, the cells too. Boards that exist together need different
  /// slots of the pool, and get different noise.
  GuardedBoard(system::GuardedPool& pool, Size size, const Setup& setup, std::size_t alignment = 8,
               std::size_t slot = 0);

  [[nodiscard]] BoardView view() const { return view_; }
  void assign(const Board& cells, Tails tails) const;
  void make_read_only() const { memory_.set_read_only(true); }

  /// The first thing wrong after a call: a stray write, a wrong tail or a wrong cell.
  [[nodiscard]] std::optional<Fault> inspect(Tails tails, const Board& expected) const;
  /// Each describes the first fault of its kind, if there is one.
  [[nodiscard]] std::optional<std::string> stray_write() const;
  [[nodiscard]] std::optional<std::string> wrong_tail(Tails tails) const;

 private:
  struct Placement;
  GuardedBoard(system::GuardedPool& pool, Size size, const Placement& placement, std::size_t slot);

  [[nodiscard]] std::uint64_t noise_at(const std::uint64_t* word) const;
  [[nodiscard]] std::uint64_t tail(std::int64_t y, Tails tails) const;

  system::GuardedMemory& memory_;
  BoardView view_;
  std::uint64_t salt_;
};

}  // namespace lanelife::verify
