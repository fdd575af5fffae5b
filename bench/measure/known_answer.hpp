// Checks every cell of a board that is far too large for `scalar` to step.
//
// The start repeats one random motif. In g generations a cell feels nothing from over g cells away,
// so the result repeats too, except within g cells of the sides. Cutting whole periods out of the
// middle of each axis therefore leaves a small board that holds all of the answer:
//
//   full    | g |  period  |  period  |  period  | rest | g |
//   reduced | g |  period  | rest | g |
//
// Edges that are joined with a twist keep the period. A shift widens the margin g by its length.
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
  Board motif_;
  Board reduced_;
};

}  // namespace lanelife::bench
