#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include <lanelife/cell_set.hpp>
#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/cell_source.hpp"
#include "board/storage.hpp"
#include "runtime/memory.hpp"

namespace lanelife {
namespace {

using RunVisitor = std::function<void(Point, std::int64_t)>;

/// Takes words and runs in reading order, and joins the runs that touch.
class RunJoiner {
 public:
  explicit RunJoiner(const RunVisitor& visit) : visit_(visit) {}

  void add_run(Point start, std::int64_t length) {
    if (length_ == 0 || start != start_ + Point{length_, 0}) {
      flush();
      start_ = start;
    }
    length_ += length;
  }

  void add_word(Point start, std::uint64_t cells) {
    bits::for_each_run(cells, [&](int x, int length) { add_run(start + Point{x, 0}, length); });
  }

  void flush() {
    if (length_ != 0) visit_(start_, length_);
    length_ = 0;
  }

 private:
  const RunVisitor& visit_;
  Point start_;
  std::int64_t length_ = 0;
};

Box moved(Box box, Point offset) { return Box::at(box.corner() + offset, box.size()); }

}  // namespace

void for_each_live_word(ConstBoardView board, Point corner, const CellSource::WordVisitor& visit) {
  const std::size_t words = words_per_row(board.width());
  for (std::int64_t y = 0; y < board.height(); ++y) {
    for (std::size_t word = 0; word < words; ++word) {
      std::uint64_t cells = board.row(y)[word];
      if (word + 1 == words) cells &= bits::tail_mask(board.width());
      if (cells != 0) visit(corner + Point{word * 64, y}, cells);
    }
  }
}

/// The cells are in one of `board`, `stretches` and `source`, and are counted from `origin`.
struct CellSet::State {
  /// Up to 64 cells from a live one, so that a busy row takes one of these per word, or else a
  /// single run of any length.
  struct Stretch {
    Point start;
    std::int64_t length;  ///< Up to the last live cell.
    std::uint64_t cells;  ///< Unused if the length is over 64.

    [[nodiscard]] bool solid() const { return length > 64; }
  };

  Point origin;
  std::optional<Board> board;
  std::deque<Stretch> stretches;
  std::shared_ptr<const CellSource> source;

  [[nodiscard]] std::optional<Box> box_from_origin() const {
    if (board) return lanelife::bounding_box(*board);
    if (source) return source->bounding_box();
    if (stretches.empty()) return std::nullopt;
    Box box{INT64_MAX, stretches.front().start.y, INT64_MIN, stretches.back().start.y};
    for (const Stretch& stretch : stretches) {
      box.left = std::min(box.left, stretch.start.x);
      box.right = std::max(box.right, stretch.start.x + stretch.length - 1);
    }
    return box;
  }
};

CellSet::CellSet() : state_(std::make_unique<State>()) {}

CellSet::CellSet(Board board, Point corner) : CellSet() {
  state_->board = std::move(board);
  translate(corner);
}

CellSet::CellSet(const CellSet& other) : state_(std::make_unique<State>(*other.state_)) {}
CellSet& CellSet::operator=(const CellSet& other) { return *this = CellSet(other); }
CellSet::CellSet(CellSet&& other) noexcept = default;
CellSet& CellSet::operator=(CellSet&& other) noexcept = default;
CellSet::~CellSet() = default;

std::uint64_t CellSet::population() const {
  if (state_->board) return lanelife::population(*state_->board);
  if (state_->source) return state_->source->population();
  std::uint64_t alive = 0;
  for (const State::Stretch& stretch : state_->stretches) {
    alive += stretch.solid() ? stretch.length : bits::population(stretch.cells);
  }
  return alive;
}

std::optional<Box> CellSet::bounding_box() const {
  const std::optional<Box> box = state_->box_from_origin();
  return box ? std::optional(moved(*box, state_->origin)) : std::nullopt;
}

void CellSet::translate(Point offset) {
  const std::optional<Box> box =
      state_->board ? Box::at(state_->origin, state_->board->size()) : bounding_box();
  if (!box) return;
  const Box allowed{whole_plane.left - box->left, whole_plane.top - box->top,
                    whole_plane.right - box->right, whole_plane.bottom - box->bottom};
  if (!allowed.contains(offset)) throw_off_the_plane();
  state_->origin = state_->origin + offset;
}

void CellSet::for_each_run(const RunVisitor& visit) const {
  RunJoiner runs(visit);
  const auto add_word = [&](Point start, std::uint64_t cells) {
    runs.add_word(state_->origin + start, cells);
  };
  if (state_->board) for_each_live_word(*state_->board, {}, add_word);
  if (state_->source) state_->source->for_each_word(add_word);
  for (const State::Stretch& stretch : state_->stretches) {
    if (stretch.solid()) {
      runs.add_run(state_->origin + stretch.start, stretch.length);
    } else {
      add_word(stretch.start, stretch.cells);
    }
  }
  runs.flush();
}

Board CellSet::to_board(Box window, std::uint64_t max_memory) const& {
  if (!whole_plane.contains(window)) throw_off_the_plane();
  const std::optional<Box> box = bounding_box();
  if (box && !window.contains(*box)) {
    throw Error(ErrorCode::invalid_argument, "the " + to_string(box->size()) + " pattern at " +
                                                 to_string(box->corner()) + " does not fit the " +
                                                 to_string(window.size()) + " board at " +
                                                 to_string(window.corner()));
  }
  Board board(window.size(), max_memory);
  if (box && state_->board) {
    copy_cells(*state_->board, moved(*box, Point{} - state_->origin), board,
               box->corner() - window.corner());
  }
  for (const State::Stretch& stretch : state_->stretches) {
    const Point start = state_->origin + stretch.start - window.corner();
    if (stretch.solid()) {
      bits::fill(board.row(start.y), start.x, stretch.length);
    } else {
      bits::copy(&stretch.cells, 0, board.row(start.y), start.x, stretch.length);
    }
  }
  if (state_->source) {
    state_->source->for_each_word([&](Point first, std::uint64_t cells) {
      // A word may begin with dead cells that lie outside the window.
      const int dead = std::countr_zero(cells);
      const Point start = state_->origin + first + Point{dead, 0} - window.corner();
      bits::write(
          board.row(start.y), start.x, 64 - std::countl_zero(cells) - dead,
          [&](std::int64_t done, std::int64_t /*count*/) { return cells >> (dead + done); });
    });
  }
  return board;
}

Board CellSet::to_board(Box window, std::uint64_t max_memory) && {
  CellSet none;
  Board board =
      state_->board && view(window) ? std::move(*state_->board) : to_board(window, max_memory);
  *this = std::move(none);
  return board;
}

std::optional<ConstBoardView> CellSet::view(Box window) const {
  if (state_->source) return state_->source->view(moved(window, Point{} - state_->origin));
  const std::optional<Board>& board = state_->board;
  if (!board || Box::at(state_->origin, board->size()) != window) return std::nullopt;
  return board->view();
}

bool operator==(const CellSet& a, const CellSet& b) {
  const auto runs_of = [](const CellSet& cells) {
    std::deque<std::pair<Point, std::int64_t>> runs;
    cells.for_each_run([&](Point start, std::int64_t length) { runs.emplace_back(start, length); });
    return runs;
  };
  return runs_of(a) == runs_of(b);
}

CellSet::Builder::Builder(std::uint64_t max_memory) : max_memory_(max_memory) {}

void CellSet::Builder::add_run(Point start, std::int64_t length) {
  if (length < 1) throw Error(ErrorCode::invalid_argument, "a run must have at least one cell");
  if (!whole_plane.contains(start) || length - 1 > max_coordinate - start.x) throw_off_the_plane();

  using Stretch = State::Stretch;
  std::deque<Stretch>& stretches = cells_.state_->stretches;
  if (!stretches.empty()) {
    Stretch& last = stretches.back();
    const std::int64_t offset = start.x - last.start.x;
    if (start.y < last.start.y || (start.y == last.start.y && offset < last.length)) {
      throw Error(ErrorCode::invalid_argument,
                  "the run at " + to_string(start) + " is out of reading order");
    }
    if (start.y == last.start.y && length <= 64 - offset) {
      last.cells |= bits::low_mask(length) << offset;
      last.length = offset + length;
      return;
    }
  }
  runtime::require_memory((stretches.size() + 1) * sizeof(Stretch), max_memory_, "the pattern");
  stretches.push_back({start, length, bits::low_mask(std::min<std::int64_t>(length, 64))});
}

CellSet CellSet::Builder::finish() && { return std::move(cells_); }

CellSet CellSetAccess::reading(std::shared_ptr<const CellSource> source) {
  CellSet cells;
  cells.state_->source = std::move(source);
  return cells;
}

CellSet CellSetAccess::taking(Board& board, Point corner) {
  CellSet cells;
  cells.state_->board = std::move(board);
  cells.state_->origin = corner;
  return cells;
}

CellSet CellSetAccess::copy_of(const CellSource& source, std::uint64_t max_memory) {
  static_assert(sizeof(CellSet::State::Stretch) < bytes_per_word);
  CellSet::Builder builder(max_memory);
  source.for_each_word([&](Point start, std::uint64_t cells) {
    bits::for_each_run(cells, [&](int x, int length) {
      builder.add_run(start + Point{x, 0}, length);
    });
  });
  return std::move(builder).finish();
}

std::uint64_t CellSetAccess::bytes(const CellSet& cells) {
  const CellSet::State& state = *cells.state_;
  return state.board ? board_bytes(state.board->size()) : state.stretches.size() * bytes_per_word;
}

}  // namespace lanelife
