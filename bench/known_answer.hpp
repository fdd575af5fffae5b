// A start of any size whose every cell `scalar` can predict in half a second.
//
// The start repeats one random tile. In g generations a cell feels nothing from over g cells away,
// so the result repeats too, except within g cells of the sides. Cutting whole periods out of the
// middle of each axis therefore leaves a small board that holds all of the answer:
//
//   board   | g |  period  |  period  |  period  | rest | g |
//   model   | g |  period  | rest | g |
//
// Joining sides in reverse keeps the period. A shift widens the margin g by its own length.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/board.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/rule.hpp>

namespace lanelife::bench {

class KnownAnswer {
 public:
  KnownAnswer(Size size, Edges edges, std::int64_t generations, const Rule& rule = {});

  void fill_start(BoardView board) const;
  [[nodiscard]] std::optional<Point> first_wrong_cell(ConstBoardView result) const;

 private:
  Size size_;
  std::int64_t margin_;
  Board tile_;
  Board model_;
};

}  // namespace lanelife::bench
