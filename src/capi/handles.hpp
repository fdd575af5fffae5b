// What the opaque handles for cells hold.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include <lanelife/batch.hpp>
#include <lanelife/board.hpp>
#include <lanelife/universe.hpp>

namespace lanelife::capi {

/// A view, and the memory behind it unless that is the caller's.
template <class Owner, class View>
struct Cells {
  explicit Cells(Owner&& cells) : owner(std::move(cells)), view(owner->view()) {}
  explicit Cells(View cells) : view(cells) {}

  std::optional<Owner> owner;
  View view;
};

}  // namespace lanelife::capi

struct LanelifeBoard : lanelife::capi::Cells<lanelife::Board, lanelife::BoardView> {
  using Cells::Cells;
};

struct LanelifeBatch : lanelife::capi::Cells<lanelife::Batch, lanelife::BatchView> {
  using Cells::Cells;
};

struct LanelifeUniverse {
  explicit LanelifeUniverse(lanelife::Universe made)
      : world(std::move(made)),
        rule(to_string(lanelife::RuleString{world.rule(), world.bounds()})),
        kernel(world.kernel()) {}

  lanelife::Universe world;
  std::string rule;
  std::string kernel;
};
