#include "io/npy.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <lanelife/bytes.hpp>

#include "board/bits.hpp"
#include "io/formats.hpp"
#include "io/image.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

using runtime::saturating_product;

constexpr std::int64_t block_cells = 8192;  // As bytes, they stay in the first cache.

/// Calls visit(corner, size) in reading order, for runs of whole rows or for parts of a long row
/// that start on a word.
void for_each_block(Size size, const auto& visit) {
  const std::int64_t rows = std::max<std::int64_t>(block_cells / size.width, 1);
  for (std::int64_t y = 0; y < size.height; y += rows) {
    for (std::int64_t x = 0; x < size.width; x += block_cells) {
      visit(Point(x, y),
            Size(std::min(block_cells, size.width - x), std::min(rows, size.height - y)));
    }
  }
}

template <class Element>
void narrow(const char* elements, std::span<std::uint8_t> cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Element element = 0;
    std::memcpy(&element, elements + i * sizeof element, sizeof element);
    cells[i] = element != 0 ? 1 : 0;
  }
}

}  // namespace

NpyReader::NpyReader(Input& input, std::uint64_t max_memory)
    : input_(input), max_memory_(max_memory), header_(read_npy_header(input)) {
  const std::vector<std::uint64_t>& shape = header_.shape;
  const auto refuse = [&](const std::string& cause) {
    input.fail({}, "the array's shape is " + shape_text(shape) + ", " + cause);
  };
  if (shape.size() != 2 && shape.size() != 3) refuse("not (H, W) or (N, H, W)");
  const std::uint64_t width = shape.back();
  const std::uint64_t height = shape[shape.size() - 2];
  if (shape.size() == 3) count_ = shape.front();
  if (width == 0 || height == 0) refuse("so a board would have no cells");
  const std::uint64_t board = saturating_product(width, height);
  const std::uint64_t all = saturating_product(board, std::max<std::uint64_t>(count_, 1));
  if (all > max_coordinate / header_.element_bytes) refuse("which is too large for any file");
  size_ = {width, height};
}

std::uint64_t NpyReader::cells() const { return count_ * size_.width * size_.height; }

void NpyReader::fail_cut_off() const {
  input_.fail(
      {}, "the file is cut off: it ends before the " + shape_text(header_.shape) + " array does");
}

void NpyReader::require_length(std::uint64_t file_bytes) const {
  if (file_bytes < header_.length + cells() * header_.element_bytes) fail_cut_off();
}

void NpyReader::skip_to(std::uint64_t index) {
  const std::uint64_t boards = index - std::exchange(next_, index);
  if (header_.fortran_order) return;
  for (std::uint64_t left = boards * size_.width * size_.height * header_.element_bytes;
       left > 0;) {
    const std::size_t count = std::min<std::uint64_t>(input_.look_ahead(1).size(), left);
    if (count == 0) fail_cut_off();
    input_.skip(count);
    left -= count;
  }
}

void NpyReader::read(BoardView board) {
  if (header_.fortran_order) {
    gather(board);
  } else {
    read_rows(board);
  }
  if (++next_ == count_) check_end();
}

void NpyReader::read_rows(BoardView rows) {
  for_each_block(rows.size(), [&](Point corner, Size block) {
    pack_bytes(take_cells(block.width * block.height), block.width,
               BoardView(rows.row(corner.y) + corner.x / 64, block, rows.stride()));
  });
}

std::span<const std::uint8_t> NpyReader::take_cells(std::size_t count) {
  const std::size_t length = count * header_.element_bytes;
  const std::string_view bytes = input_.look_ahead(length);
  if (bytes.size() < length) fail_cut_off();
  input_.skip(length);
  if (length == count) return {reinterpret_cast<const std::uint8_t*>(bytes.data()), count};
  narrowed_.resize(count);
  if (header_.element_bytes == 2) narrow<std::uint16_t>(bytes.data(), narrowed_);
  if (header_.element_bytes == 4) narrow<std::uint32_t>(bytes.data(), narrowed_);
  if (header_.element_bytes == 8) narrow<std::uint64_t>(bytes.data(), narrowed_);
  return narrowed_;
}

void NpyReader::gather(BoardView board) {
  if (!interleaved_) {
    interleaved_ = input_.at({}, [&] {
      runtime::require_memory(cells() / 8, max_memory_,
                              "a " + shape_text(header_.shape) + " array in Fortran order");
      return Board({cells(), 1}, max_memory_);
    });
    read_rows(*interleaved_);
  }
  const std::uint64_t* const all = interleaved_->data();
  const auto boards = static_cast<std::int64_t>(count_);
  const auto own = static_cast<std::int64_t>(next_);
  for (std::int64_t y = 0; y < size_.height; ++y) {
    bits::write(board.row(y), 0, size_.width, [&](std::int64_t left, std::int64_t count) {
      std::uint64_t word = 0;
      for (std::int64_t x = 0; x < count; ++x) {
        word |= std::uint64_t{bits::get(all, own + boards * (y + size_.height * (left + x)))} << x;
      }
      return word;
    });
  }
}

/// Bytes to spare mean that the shape or the type is wrong.
void NpyReader::check_end() {
  const std::string_view rest = input_.look_ahead(npy_magic.size());
  if (rest.starts_with(npy_magic)) {
    input_.warn({}, "the file has more arrays, and only the first was read");
  } else if (!rest.empty()) {
    input_.fail({},
                "the file has more data than its " + shape_text(header_.shape) + " array holds");
  }
}

void write_npy_cells(Output& output, ConstBoardView board) {
  std::array<std::uint8_t, block_cells> bytes;  // NOLINT(*-member-init): filled before each use.
  for_each_block(board.size(), [&](Point corner, Size block) {
    unpack_bytes({board.row(corner.y) + corner.x / 64, block, board.stride()}, bytes, block.width);
    output.write({reinterpret_cast<const char*>(bytes.data()),
                  static_cast<std::size_t>(block.width * block.height)});
  });
}

Draft read_npy(Input& input, const ReadOptions& options) {
  NpyReader reader(input, options.max_memory);
  if (reader.count() != 1) {
    input.fail({},
               "the array holds " + std::to_string(reader.count()) +
                   " boards, not one; `lanelife batch` takes many",
               ErrorCode::unsupported);
  }
  Board board = input.at({}, [&] { return Board(reader.size(), options.max_memory); });
  reader.read(board);
  return {.pattern = {.cells = CellSet(std::move(board))}, .size = reader.size(), .is_image = true};
}

void write_npy(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Image image(pattern, options.max_memory);
  const ConstBoardView board = image.cells();
  output.write(npy_header(std::array{static_cast<std::uint64_t>(board.height()),
                                     static_cast<std::uint64_t>(board.width())}));
  write_npy_cells(output, board);
}

}  // namespace lanelife::io
