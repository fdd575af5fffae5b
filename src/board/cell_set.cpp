#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include <lanelife/cell_set.hpp>
#include <lanelife/error.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "runtime/memory.hpp"

namespace lanelife {
namespace {

using RunVisitor = std::function<void(Point, std::int64_t)>;

constexpr Box whole_plane{-max_coordinate, -max_coordinate, max_coordinate, max_coordinate};

[[noreturn]] void throw_off_the_plane() {
  throw Error(ErrorCode::invalid_argument, "a cell would lie 2^62 or more from the origin");
}

/// Up to 64 cells from a live one, so that a busy row takes one of these per word, or else a
/// single run of any length.
struct Stretch {
  Point start;
  std::int64_t length;  ///< Up to the last live cell.
  std::uint64_t cells;  ///< Unused if the length is over 64.

  [[nodiscard]] bool solid() const { return length > 64; }
};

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

/// The cells are in `board` or in `stretches`, never both, and are counted from `origin`.
struct CellSet::State {
  Point origin;
  std::optional<Board> board;
  std::deque<Stretch> stretches;

  [[nodiscard]] std::optional<Box> stretch_box() const {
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
  std::uint64_t alive = 0;
  for (const Stretch& stretch : state_->stretches) {
    alive += stretch.solid() ? stretch.length : std::popcount(stretch.cells);
  }
  return alive;
}

std::optional<Box> CellSet::bounding_box() const {
  const std::optional<Box> box =
      state_->board ? lanelife::bounding_box(*state_->board) : state_->stretch_box();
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
  if (const std::optional<Board>& board = state_->board) {
    for (std::int64_t y = 0; y < board->height(); ++y) {
      for (std::size_t word = 0; word < board->stride(); ++word) {
        runs.add_word(state_->origin + Point{word * 64, y}, board->row(y)[word]);
      }
    }
  }
  for (const Stretch& stretch : state_->stretches) {
    if (stretch.solid()) {
      runs.add_run(state_->origin + stretch.start, stretch.length);
    } else {
      runs.add_word(state_->origin + stretch.start, stretch.cells);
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
  for (const Stretch& stretch : state_->stretches) {
    const Point start = state_->origin + stretch.start - window.corner();
    if (stretch.solid()) {
      bits::fill(board.row(start.y), start.x, stretch.length);
    } else {
      bits::copy(&stretch.cells, 0, board.row(start.y), start.x, stretch.length);
    }
  }
  return board;
}

Board CellSet::to_board(Box window, std::uint64_t max_memory) && {
  Board board = view(window) ? std::move(*state_->board) : to_board(window, max_memory);
  *this = CellSet();
  return board;
}

std::optional<ConstBoardView> CellSet::view(Box window) const {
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

}  // namespace lanelife
