#include "engine/world.hpp"

#include <algorithm>
#include <utility>

#include "board/storage.hpp"
#include "engine/patches/patch_pass.hpp"

namespace lanelife::engine {
namespace {

bool may_skip(const Settings& settings, const Bounds& bounds) {
  return settings.skip_idle && settings.compiled && PatchMap::supports(bounds);
}

}  // namespace

class World::BorrowedCells : public CellSource {
 public:
  explicit BorrowedCells(World& world) : world_(world) {}

  [[nodiscard]] std::uint64_t population() const override { return world_.population(); }
  [[nodiscard]] std::optional<Box> bounding_box() const override { return world_.bounding_box(); }

  void for_each_word(const WordVisitor& visit) const override {
    if (world_.sparse_) return world_.sparse_->for_each_word(visit);
    for_each_live_word(world_.dense_->board(), world_.dense_->window().corner(), visit);
  }

  [[nodiscard]] std::optional<ConstBoardView> view(Box window) const override {
    if (!world_.is_on_a_board() || world_.dense_->window() != window) return std::nullopt;
    return world_.board();
  }

 private:
  World& world_;
};

World::World(Context& context, BoardView board, std::uint64_t lifetime)
    : context_(context),
      policy_(context.settings.policy),
      bounds_{board.size(), context.settings.edges},
      may_skip_(may_skip(context.settings, bounds_)),
      expected_age_(lifetime),
      ends_with_job_(true) {
  bounds_.edges.require_fit(board.size());
  dense_.emplace(*context.stepper, context.budget, bounds_, board);
}

// A world starts in one of three ways:
// - on a board, if it is small or crowded, or if only a board fits in memory;
// - in patches alone, if it is endless or its board does not fit;
// - in patches, with a board to fall back on whose memory is not yet touched.
World::World(Context& context, const Bounds& bounds, CellSet cells)
    : context_(context),
      policy_(context.settings.policy),
      bounds_(bounds),
      may_skip_(may_skip(context.settings, bounds)) {
  const std::optional<Box> live = bounds.finite() ? std::nullopt : cells.bounding_box();
  const Box window = DenseCells::window_around(bounds, live, 0);
  const bool in_patches = starts_in_patches(cells, window);
  const auto hold = [&](std::uint64_t bytes) {
    return context.budget.reserve(bytes, [] { return "the pattern"; });
  };
  const auto fill_patches = [&] {
    const auto held_meanwhile = hold(CellSetAccess::bytes(cells));
    std::unique_ptr<SparseCells> patches = make_patches();
    patches->add(cells);
    return patches;
  };
  const auto make_board = [&](CellSet on_board) {
    dense_.emplace(*context.stepper, context.budget, bounds, std::move(on_board), window);
  };
  if (in_patches) {
    if (bounds.finite()) runtime::within_memory([&] { make_board({}); });
    const bool board_fits = bounds.finite()
                                ? dense_.has_value()
                                : board_bytes(window.size()) <= context.budget.available();
    if (!board_fits) {
      sparse_ = fill_patches();
    } else {
      // Ash takes five times the memory in patches, so a run that fitted on a board may need one
      // again.
      runtime::within_memory([&] { keep_if_steppable(fill_patches()); });
    }
    if (sparse_) {
      has_used_board_ = false;
      until_review_ = policy_.least_generations_in_patches();
      return;
    }
    dense_.reset();
  }
  const auto held_meanwhile = hold(cells.view(window) ? 0 : CellSetAccess::bytes(cells));
  make_board(std::move(cells));
}

bool World::starts_in_patches(const CellSet& cells, Box window) const {
  if (!may_skip_) return false;
  const bool is_finite = bounds_.finite();
  if (is_finite && (!LayoutPolicy::is_vast(bounds_.size) || cells.view(window) ||
                    context_.settings.rule.table()[0])) {
    return false;
  }
  // Cells outside the bounds go to the board, which reports them.
  if (const std::optional<Box> live = cells.bounding_box(); live && !window.contains(*live))
    return false;
  if (!is_finite) return LayoutPolicy::starts_in_patches(window.size(), cells.population());
  return LayoutPolicy::is_nearly_empty(bounds_.size, cells.population()) ||
         board_bytes(bounds_.size) > context_.budget.available();
}

World::World(Context& context, const World& other)
    : context_(context),
      policy_(context.settings.policy),
      bounds_(other.bounds_),
      may_skip_(other.may_skip_),
      // Under B0 no world stays nearly empty.
      has_used_board_(other.has_used_board_ || context.settings.rule.table()[0]),
      age_(other.age_),
      until_review_(other.until_review_),
      last_wait_(other.last_wait_) {
  if (other.dense_) {
    // While the cells are in patches a dead board will do, and its memory is not touched.
    const Box window = other.dense_->window();
    dense_.emplace(
        *context.stepper, context.budget, bounds_,
        other.sparse_ ? CellSet() : CellSet(Board(other.dense_->board()), window.corner()), window);
  }
  if (!other.sparse_) return;
  const auto copy_patches = [&] {
    std::unique_ptr<SparseCells> patches = make_patches();
    patches->copy_from(*other.sparse_);
    sparse_ = std::move(patches);
  };
  if (!dense_) {
    copy_patches();
  } else if (!runtime::within_memory(copy_patches)) {
    other.sparse_->write_to(dense_->board(), dense_->window().corner());
    has_used_board_ = true;
  }
}

void World::expect(std::uint64_t generations) {
  expected_age_ = runtime::saturating_sum(age_, generations);
  if (!sparse_) until_review_ = 0;
}

// A universe may be stepped again after this job. The guess is that one of age N has N to come.
Outlook World::outlook(std::uint64_t left) const {
  const std::uint64_t known = std::max(left, expected_age_ - std::min(expected_age_, age_));
  return {age_, call_length_, ends_with_job_ ? known : std::max(known, age_)};
}

double World::cells_on_a_board() const {
  const Box live = sparse_->rough_box().value_or(Box{});
  const auto side = [](std::int64_t bound, std::int64_t first, std::int64_t last) {
    if (bound != 0) return static_cast<double>(bound);
    return static_cast<double>(last) - static_cast<double>(first) + 2 * DenseCells::usual_margin;
  };
  return side(bounds_.size.width, live.left, live.right) *
         side(bounds_.size.height, live.top, live.bottom);
}

std::unique_ptr<SparseCells> World::make_patches() const {
  return std::make_unique<SparseCells>(context_.settings, context_.budget, context_.pool, bounds_);
}

void World::keep_if_steppable(std::unique_ptr<SparseCells> patches) {
  patches->require_room_to_step();
  sparse_ = std::move(patches);
}

void World::go_sparse() {
  context_.stepper->release_spare_memory();
  const bool fits = runtime::within_memory([&] {
    std::unique_ptr<SparseCells> patches = make_patches();
    patches->add(dense_->board(), dense_->window().corner());
    keep_if_steppable(std::move(patches));
  });
  if (!fits) return back_off();
  until_review_ = policy_.least_generations_in_patches();
  if (bounds_.finite()) {
    sparse_->note_written();
  } else {
    dense_.reset();
  }
}

void World::go_dense() {
  back_off();
  sparse_->release_spare_memory();
  if (!dense_) {
    const Box window =
        DenseCells::window_around(bounds_, sparse_->bounding_box(), DenseCells::usual_margin);
    // Growing the window will hold two boards at once.
    const std::uint64_t bytes = runtime::saturating_sum(
        runtime::saturating_product(board_bytes(window.size()), bounds_.finite() ? 1 : 2),
        context_.stepper->least_working_bytes(window.size()));
    const auto make_board = [&] {
      dense_.emplace(*context_.stepper, context_.budget, bounds_, CellSet(), window);
    };
    if (bytes > context_.budget.available() || !runtime::within_memory(make_board)) return;
  }
  write_back();
  sparse_.reset();
  has_used_board_ = true;
}

void World::back_off() { until_review_ = last_wait_ = policy_.next_wait(last_wait_, age_); }

bool World::is_settled_without_patches(std::uint64_t left) {
  const Settings& settings = context_.settings;
  if (may_skip_ || !settings.skip_idle || !settings.compiled || !bounds_.finite()) return false;
  if (until_review_ != 0) return false;
  back_off();
  return LayoutPolicy::tests_whole_board(bounds_.size, left, last_wait_) && dense_->is_settled();
}

void World::advance_dense(std::uint64_t left) {
  if (left > 1 && is_settled_without_patches(left)) return add_to_age(left - left % 2);
  if (may_skip_ && until_review_ == 0) {
    const auto sample = [&] {
      return sample_activity(*context_.settings.compiled, dense_->board());
    };
    const LayoutPolicy::Review review =
        policy_.review_board(outlook(left), dense_->board().size(), sample);
    if (review.use_patches) return go_sparse();
    until_review_ = review.generations_to_next;
  }
  // A short last slice would not pay for its conversions.
  const bool to_the_end = !may_skip_ || left - left / 4 <= until_review_;
  add_to_age(dense_->advance(to_the_end ? left : until_review_));
}

void World::advance_sparse(std::uint64_t left) {
  for (std::uint64_t stepped = 0; left > 0 && stepped < LayoutPolicy::patch_slice;) {
    std::uint64_t done = 0;
    const auto pass = [&] { done = sparse_->advance(left); };
    if (!dense_) {
      pass();
    } else if (!runtime::within_memory(pass)) {
      return go_dense();
    }
    add_to_age(done);
    left -= done;
    stepped += sparse_->stepped();
    if (until_review_ != 0) continue;
    if (policy_.prefers_board(outlook(left), sparse_->stepped(), cells_on_a_board())) {
      return go_dense();
    }
    until_review_ = policy_.least_generations_in_patches();
  }
}

void World::add_to_age(std::uint64_t generations) {
  age_ += generations;
  until_review_ -= std::min(until_review_, generations);
}

void World::advance_slice(std::uint64_t left) {
  for (const std::uint64_t start = age_; age_ == start;) {
    sparse_ ? advance_sparse(left) : advance_dense(left);
  }
}

void World::write_back() {
  if (!sparse_) return;
  sparse_->write_to(dense_->board(), dense_->window().corner());
  sparse_->note_written();
}

ConstBoardView World::board() {
  write_back();
  return dense_->board();
}

void World::set(Point cell, bool alive) {
  if (!sparse_ && may_skip_ && alive && !dense_->window().contains(cell)) go_sparse();
  if (sparse_ && !dense_) return sparse_->set(cell, alive);
  if (sparse_ && !runtime::within_memory([&] { sparse_->set(cell, alive); })) go_dense();
  if (!sparse_) dense_->set(cell, alive);
}

// An edit that brings most of the cells is judged as a new world is. Any other keeps the layout,
// unless the board would have to grow far and be nearly empty.
void World::choose_layout_for(const AreaEdit& change) {
  const Box births = *change.births;
  const auto count_added = [&] {
    return change.pattern ? lanelife::population(change.pattern->cells)
                          : runtime::saturating_product(births.size().width, births.size().height);
  };
  if (bounds_.finite()) {
    if (is_on_a_board()) return;
    const std::uint64_t added = count_added();
    if (!LayoutPolicy::is_nearly_empty(bounds_.size, added) && added > population()) go_dense();
    return;
  }
  if (!may_skip_ || (dense_ && dense_->window().contains(births))) return;
  const Box held = dense_ ? dense_->window() : sparse_->rough_box().value_or(births);
  const Size size = enclosing(held, births).size();
  const std::uint64_t added = count_added();
  if (!LayoutPolicy::starts_in_patches(size, added) &&
      board_bytes(size) <= context_.budget.available() && added > population()) {
    if (sparse_) go_dense();
  } else if (dense_ && board_bytes(size) / 4 > board_bytes(held.size())) {
    go_sparse();
  }
}

void World::apply(const AreaEdit& change) {
  if (change.births) choose_layout_for(change);
  if (sparse_ && !dense_) return sparse_->apply(change);
  if (sparse_ && !runtime::within_memory([&] { sparse_->apply(change); })) go_dense();
  if (sparse_) return;
  if (change.births) dense_->cover(*change.births);
  change.apply(dense_->board(), dense_->window().corner());
}

void World::for_each_row_of_pieces(Box window, const Visitor& visit) const {
  const Box part = overlap(window, sparse_ ? bounds_.box() : dense_->window());
  if (is_empty(part)) return;
  if (sparse_) return sparse_->for_each_row_of_pieces(part, visit);
  const Piece whole{dense_->board(), dense_->window().corner()};
  visit({&whole, 1});
}

bool World::get(Point cell) const { return sparse_ ? sparse_->get(cell) : dense_->get(cell); }

std::uint64_t World::population() const {
  return sparse_ ? sparse_->population() : dense_->population();
}

std::optional<Box> World::bounding_box() const {
  return sparse_ ? sparse_->bounding_box() : dense_->bounding_box();
}

CellSet World::copy_cells() const {
  return is_on_a_board() ? copy_board() : CellSetAccess::copy_of(*sparse_, context_.budget.limit());
}

CellSet World::copy_board() const {
  const Box window = dense_->window();
  Board board(window.size(), context_.budget.limit());
  if (sparse_) {
    sparse_->write_to(board, window.corner());
  } else {
    std::copy_n(dense_->board().data(), board.stride() * board.height(), board.data());
  }
  return CellSet(std::move(board), window.corner());
}

std::uint64_t World::bytes_of_copy() const {
  return is_on_a_board() ? board_bytes(dense_->board().size())
                         : sparse_->live_words() * CellSetAccess::bytes_per_word;
}

CellSet World::borrow_cells() {
  return CellSetAccess::reading(std::make_shared<BorrowedCells>(*this));
}

CellSet World::take_cells() {
  if (is_on_a_board()) {
    write_back();
    return dense_->take_cells();
  }
  // Everything that can fail comes before the patches change hands.
  const auto taken = std::make_shared<std::unique_ptr<SparseCells>>(make_patches());
  CellSet cells = CellSetAccess::reading({taken, sparse_.get()});
  sparse_.swap(*taken);
  (*taken)->leave_budget();
  dense_.reset();
  return cells;
}

}  // namespace lanelife::engine
