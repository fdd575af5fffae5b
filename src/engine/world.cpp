#include "engine/world.hpp"

#include <algorithm>
#include <new>

#include <lanelife/error.hpp>

#include "board/storage.hpp"
#include "engine/dense_step.hpp"
#include "engine/patches/survey.hpp"
#include "runtime/memory.hpp"

namespace lanelife::engine {
namespace {

// Costs are in generations of a board.
constexpr double cost_of_scanning = 8;
constexpr double cost_of_filling_patches = 100;
/// Patches must be this much slower before they are given up, or the layouts would take turns.
constexpr double reluctance = 1.25;

constexpr std::uint64_t generations_between_looks = 256;
/// A look takes about as long as 100,000 updates.
constexpr double updates_between_looks = 1 << 24;
/// Patches are judged only once those of a fresh world have had time to fall asleep.
constexpr std::uint64_t generations_to_settle = 3 * std::uint64_t{kernel::patch_halo};

double area(Size size) {
  return static_cast<double>(size.width) * static_cast<double>(size.height);
}

/// What an update costs in a patch, over what it costs on a board, in calls of this length.
double patch_cost(std::uint64_t generations) {
  return generations >= kernel::patch_halo / 2 ? 2.75 : 5;
}

bool may_skip(const Workshop& workshop, const Bounds& bounds) {
  return workshop.skip_idle && workshop.entry.kernel != nullptr && PatchMap::suits(bounds);
}

/// Whether `work` got the memory that it needs.
bool within_memory(const auto& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::memory_limit) throw;
    return false;
  }
}

}  // namespace

World::World(Workshop& workshop, BoardView board, std::uint64_t lifetime)
    : workshop_(workshop),
      bounds_{board.size(), workshop.edges},
      may_skip_(may_skip(workshop, bounds_)),
      lifetime_(lifetime) {
  bounds_.edges.require_fit(board.size());
  dense_.emplace(workshop, bounds_, board);
}

World::World(Workshop& workshop, const Bounds& bounds, CellSet cells)
    : workshop_(workshop), bounds_(bounds), may_skip_(may_skip(workshop, bounds)) {
  const std::optional<Box> live = bounds.finite() ? std::nullopt : cells.bounding_box();
  const Box window = DenseCells::window_around(bounds, live, 0);
  // A large soup is quicker to take as a board. The first look will judge it.
  const bool crowded = !bounds.finite() && area(window.size()) >= 1 << 16 &&
                       area(window.size()) < 16 * static_cast<double>(cells.population());
  // The board also reports cells that do not fit.
  if (bounds.finite() || !may_skip_ || crowded || (live && !window.contains(*live))) {
    dense_.emplace(workshop, bounds, std::move(cells).to_board(window, workshop.max_memory),
                   window.corner());
  } else {
    sparse_.emplace(workshop, bounds).add(cells);
    until_look_ = generations_to_settle;
  }
}

bool World::look_for_idleness(std::uint64_t left) {
  if (const std::uint64_t turn = workshop_.tuning.forced_sparse_turn; turn != 0) {
    until_look_ = 1;
    return true;
  }
  const double cells = area(dense_->board().size());
  // Where the end is unknown, a world is expected to last as long again as it has so far.
  const auto future = static_cast<double>(lifetime_ ? *lifetime_ - age_ : std::max(left, age_));
  if (future < cost_of_scanning || future * cells < updates_between_looks) {
    until_look_ = std::max(left, age_);
    return false;
  }

  const Survey found = survey(workshop_, dense_->board());
  // Each look also costs a conversion to strips and back, so a busy board gets fewer.
  until_look_ = std::max(generations_between_looks * (found.awake > 0.9 ? 2 : 1),
                         static_cast<std::uint64_t>(4 * updates_between_looks / cells));
  return future * (1 - found.awake * patch_cost(call_length_)) >
         cost_of_scanning + found.occupied * cost_of_filling_patches;
}

bool World::too_busy_for_patches() const {
  if (workshop_.tuning.forced_sparse_turn != 0) return true;
  const std::ptrdiff_t lanes = workshop_.entry.kernel->lanes;
  const double stepped = area(
      {kernel::patch_width * kernel::patch_rows, (sparse_->awake() + lanes - 1) / lanes * lanes});
  const Box live = sparse_->rough_box().value_or(Box{});
  const auto side = [](std::int64_t bound, std::int64_t first, std::int64_t last) {
    return bound != 0
               ? static_cast<double>(bound)
               : static_cast<double>(last) - static_cast<double>(first) + 3 * DenseCells::margin;
  };
  return stepped * patch_cost(call_length_) > reluctance *
                                                  side(bounds_.size.width, live.left, live.right) *
                                                  side(bounds_.size.height, live.top, live.bottom);
}

void World::go_sparse() {
  workshop_.release_scratch();
  const bool fits = within_memory(
      [&] { sparse_.emplace(workshop_, bounds_).add(dense_->board(), dense_->window().corner()); });
  if (!fits) {
    sparse_.reset();
    return wait_longer();
  }
  until_look_ = std::max(generations_to_settle, workshop_.tuning.forced_sparse_turn);
  if (bounds_.finite()) return;
  dense_.reset();
  workshop_.count_as_used(0);
}

void World::go_dense() {
  if (!dense_) {
    const Box window =
        DenseCells::window_around(bounds_, sparse_->bounding_box(), DenseCells::margin * 3 / 2);
    // Twice, so that it can also move.
    const std::uint64_t bytes = runtime::saturating_product(board_bytes(window.size()), 2);
    if (!workshop_.has_memory(runtime::saturating_sum(
            sparse_->bytes(),
            runtime::saturating_sum(bytes, least_working_bytes(workshop_, window.size()))))) {
      return wait_longer();
    }
    dense_.emplace(workshop_, bounds_, Board(window.size(), workshop_.max_memory), window.corner());
  }
  write_back();
  sparse_.reset();
  wait_longer();
}

void World::wait_longer() {
  patience_ = std::max(generations_between_looks,
                       std::min(runtime::saturating_product(patience_, 2), age_));
  until_look_ = workshop_.tuning.forced_sparse_turn != 0 ? 3 : patience_;
}

void World::advance_dense(std::uint64_t left) {
  if (may_skip_ && until_look_ == 0 && look_for_idleness(left)) return go_sparse();
  // A short last stretch would not pay for its conversions.
  const bool to_the_end = !may_skip_ || left - left / 4 <= until_look_;
  count(dense_->advance(to_the_end ? left : until_look_));
}

void World::advance_sparse(std::uint64_t left) {
  std::uint64_t done = 0;
  if (!dense_) {
    done = sparse_->advance(left);
  } else if (!within_memory([&] { done = sparse_->advance(left); })) {
    return go_dense();
  }
  count(done);
  if (until_look_ == 0 && too_busy_for_patches()) go_dense();
}

void World::count(std::uint64_t generations) {
  age_ += generations;
  until_look_ -= std::min(until_look_, generations);
}

void World::advance(std::uint64_t generations) {
  call_length_ = generations;
  for (const std::uint64_t goal = age_ + generations; age_ < goal;) {
    sparse_ ? advance_sparse(goal - age_) : advance_dense(goal - age_);
  }
}

void World::write_back() const {
  if (sparse_) sparse_->copy_to(dense_->board(), dense_->window().corner());
}

ConstBoardView World::board() const {
  write_back();
  return dense_->board();
}

void World::set(Point cell, bool alive) {
  if (!sparse_ && may_skip_ && alive && !dense_->window().contains(cell)) go_sparse();
  if (sparse_ && !dense_) return sparse_->set(cell, alive);
  if (sparse_ && !within_memory([&] { sparse_->set(cell, alive); })) go_dense();
  if (!sparse_) dense_->set(cell, alive);
}

bool World::get(Point cell) const { return sparse_ ? sparse_->get(cell) : dense_->get(cell); }

std::uint64_t World::population() const {
  return sparse_ ? sparse_->population() : dense_->population();
}

std::optional<Box> World::bounding_box() const {
  return sparse_ ? sparse_->bounding_box() : dense_->bounding_box();
}

CellSet World::cells() const& {
  if (!sparse_) return dense_->cells();
  if (!dense_) return sparse_->cells();
  Board board(bounds_.size, workshop_.max_memory);
  sparse_->copy_to(board, bounds_.box().corner());
  return CellSet(std::move(board), bounds_.box().corner());
}

CellSet World::cells() && {
  if (!dense_) return sparse_->cells();
  write_back();
  return std::move(*dense_).cells();
}

}  // namespace lanelife::engine
