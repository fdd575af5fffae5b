// The C functions on boards and batches.
#include <tuple>

#include <lanelife/bytes.hpp>
#include <lanelife/edit.hpp>
#include <lanelife/soup.hpp>
#include <lanelife/transform.hpp>

#include "capi/boundary.hpp"
#include "capi/handles.hpp"

namespace lanelife::capi {
namespace {

static_assert(static_cast<int>(PasteMode::copy) == LANELIFE_PASTE_COPY);
static_assert(static_cast<int>(PasteMode::bit_and) == LANELIFE_PASTE_AND);
static_assert(static_cast<int>(PasteMode::bit_or) == LANELIFE_PASTE_OR);
static_assert(static_cast<int>(PasteMode::bit_xor) == LANELIFE_PASTE_XOR);
static_assert(static_cast<int>(PasteMode::and_not) == LANELIFE_PASTE_AND_NOT);
static_assert(static_cast<int>(Flip::left_right) == LANELIFE_FLIP_LEFT_RIGHT);
static_assert(static_cast<int>(Flip::top_bottom) == LANELIFE_FLIP_TOP_BOTTOM);

Point point_at(std::size_t x, std::size_t y) { return {coordinate(x, "x"), coordinate(y, "y")}; }

BoardView cells(const LanelifeBoard* board) { return non_null(board, "board").view; }

}  // namespace
}  // namespace lanelife::capi

// GCC would not export C functions that were defined inside a namespace.
using namespace lanelife;        // NOLINT(google-build-using-namespace)
using namespace lanelife::capi;  // NOLINT(google-build-using-namespace)

LanelifeStatus lanelife_board_create(size_t width, size_t height, LanelifeBoard** board) {
  return create(board, "board", [&] { return Board(size_of(width, height)); });
}

LanelifeStatus lanelife_board_from_text(const char* text, LanelifeBoard** board) {
  return create(board, "board", [&] { return Board::from_text(&non_null(text, "text")); });
}

LanelifeStatus lanelife_board_view(uint64_t* words, size_t width, size_t height, size_t stride,
                                   LanelifeBoard** board) {
  return create(board, "board", [&] {
    if (words == nullptr) throw_null("words");
    return BoardView(words, size_of(width, height), stride);
  });
}

LanelifeStatus lanelife_board_crop(const LanelifeBoard* source, size_t x, size_t y, size_t width,
                                   size_t height, LanelifeBoard** board) {
  return create(board, "board", [&] {
    return cropped(non_null(source, "source").view,
                   Box::at(point_at(x, y), size_of(width, height)));
  });
}

LanelifeStatus lanelife_board_flipped(const LanelifeBoard* source, int flip,
                                      LanelifeBoard** board) {
  return create(board, "board",
                [&] { return flipped(non_null(source, "source").view, static_cast<Flip>(flip)); });
}

LanelifeStatus lanelife_board_transposed(const LanelifeBoard* source, LanelifeBoard** board) {
  return create(board, "board", [&] { return transposed(non_null(source, "source").view); });
}

LanelifeStatus lanelife_board_turned(const LanelifeBoard* source, int quarter_turns,
                                     LanelifeBoard** board) {
  return create(board, "board",
                [&] { return turned(non_null(source, "source").view, quarter_turns); });
}

LanelifeStatus lanelife_board_rolled(const LanelifeBoard* source, int64_t x, int64_t y,
                                     LanelifeBoard** board) {
  return create(board, "board", [&] { return rolled(non_null(source, "source").view, {x, y}); });
}

void lanelife_board_destroy(LanelifeBoard* board) { delete board; }

LanelifeStatus lanelife_board_size(const LanelifeBoard* board, size_t* width, size_t* height) {
  return status_of([&] {
    const Size size = cells(board).size();
    std::tie(non_null(width, "width"), non_null(height, "height")) =
        std::pair(size.width, size.height);
  });
}

LanelifeStatus lanelife_board_words(LanelifeBoard* board, uint64_t** words, size_t* stride) {
  return status_of([&] {
    const BoardView view = cells(board);
    std::tie(non_null(words, "words"), non_null(stride, "stride")) =
        std::pair(view.data(), view.stride());
  });
}

LanelifeStatus lanelife_board_get(const LanelifeBoard* board, size_t x, size_t y, int* alive) {
  return status_of([&] { non_null(alive, "alive") = cells(board).get(point_at(x, y)); });
}

LanelifeStatus lanelife_board_set(LanelifeBoard* board, size_t x, size_t y, int alive) {
  return status_of([&] { cells(board).set(point_at(x, y), alive != 0); });
}

LanelifeStatus lanelife_board_paste(LanelifeBoard* board, const LanelifeBoard* pattern, size_t x,
                                    size_t y, int mode) {
  return status_of([&] {
    paste(non_null(pattern, "pattern").view, cells(board), point_at(x, y),
          static_cast<PasteMode>(mode));
  });
}

LanelifeStatus lanelife_board_invert(LanelifeBoard* board) {
  return status_of([&] { invert(cells(board)); });
}

LanelifeStatus lanelife_board_fill_soup(LanelifeBoard* board, double density, uint64_t seed,
                                        uint64_t index) {
  return status_of([&] { fill_soup(cells(board), {density, seed, index}); });
}

LanelifeStatus lanelife_board_pack_bytes(LanelifeBoard* board, const uint8_t* bytes, size_t length,
                                         size_t stride) {
  return status_of([&] {
    coordinate(length, "length");
    pack_bytes({&non_null(bytes, "bytes"), length}, stride, cells(board));
  });
}

LanelifeStatus lanelife_board_unpack_bytes(const LanelifeBoard* board, uint8_t* bytes,
                                           size_t length, size_t stride) {
  return status_of([&] {
    coordinate(length, "length");
    unpack_bytes(cells(board), {&non_null(bytes, "bytes"), length}, stride);
  });
}

LanelifeStatus lanelife_board_population(const LanelifeBoard* board, uint64_t* population) {
  return status_of(
      [&] { non_null(population, "population") = lanelife::population(cells(board)); });
}

LanelifeStatus lanelife_board_bounding_box(const LanelifeBoard* board, size_t* x, size_t* y,
                                           size_t* width, size_t* height) {
  return status_of([&] {
    const Box box = bounding_box(cells(board)).value_or(Box::at({}, {}));
    std::tie(non_null(x, "x"), non_null(y, "y"), non_null(width, "width"),
             non_null(height, "height")) =
        std::tuple(box.left, box.top, box.size().width, box.size().height);
  });
}

LanelifeStatus lanelife_board_hash(const LanelifeBoard* board, uint64_t* hash) {
  return status_of([&] { non_null(hash, "hash") = lanelife::hash(cells(board)); });
}

LanelifeStatus lanelife_board_equal(const LanelifeBoard* a, const LanelifeBoard* b, int* equal) {
  return status_of(
      [&] { non_null(equal, "equal") = non_null(a, "a").view == non_null(b, "b").view; });
}

LanelifeStatus lanelife_batch_create(size_t width, size_t height, size_t count,
                                     LanelifeBatch** batch) {
  return create(batch, "batch", [&] { return Batch(size_of(width, height), count); });
}

LanelifeStatus lanelife_batch_view(uint64_t* words, size_t width, size_t height, size_t count,
                                   LanelifeBatch** batch) {
  return create(batch, "batch", [&] {
    if (count != 0 && words == nullptr) throw_null("words");
    return BatchView(words, size_of(width, height), count);
  });
}

void lanelife_batch_destroy(LanelifeBatch* batch) { delete batch; }

LanelifeStatus lanelife_batch_board(LanelifeBatch* batch, size_t index, LanelifeBoard** board) {
  return create(board, "board", [&] { return non_null(batch, "batch").view[index]; });
}

LanelifeStatus lanelife_batch_fill_soups(LanelifeBatch* batch, double density, uint64_t seed,
                                         uint64_t first_index) {
  return status_of([&] {
    fill_soups(non_null(batch, "batch").view, {density, seed, first_index});
  });
}
