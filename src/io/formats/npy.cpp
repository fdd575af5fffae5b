#include "io/formats/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <set>
#include <utility>

#include <lanelife/bytes.hpp>

#include "board/bits.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/image.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr std::size_t longest_header = std::size_t{1} << 20;

/// Parses the header, which is a Python dictionary literal.
class NpyHeaderParser {
 public:
  NpyHeaderParser(std::string_view text, const Input& input) : rest_(text), input_(input) {}

  NpyHeader parse() {
    NpyHeader header;
    std::set<std::string_view> missing = {"descr", "fortran_order", "shape"};
    list("{", "}", [&] {
      const std::string_view key = string();
      if (missing.erase(key) == 0) fail("it has an unknown or repeated key, " + quote(key));
      expect(":");
      if (key == "descr") read_type(header);
      if (key == "fortran_order") header.fortran_order = truth();
      if (key == "shape") list("(", ")", [&] { header.shape.push_back(extent()); });
    });
    if (!missing.empty()) fail("it has no " + quote(*missing.begin()));
    skip_space();
    if (!rest_.empty()) fail_expecting("its end");
    return header;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    input_.fail({}, "the array's header is damaged: " + cause);
  }
  [[noreturn]] void fail_expecting(const std::string& what) const {
    fail("expected " + what + ", found " + (rest_.empty() ? "its end" : quote(rest_)));
  }
  [[noreturn]] void refuse_type(const std::string& name) const {
    input_.fail({},
                "the array holds " + name +
                    ", not bools, integers or floats; save it as bool, such as with array != 0",
                ErrorCode::unsupported);
  }

  void skip_space() {
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  }
  bool take(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  void expect(std::string_view token) {
    if (!take(token)) fail_expecting(quote(token));
  }
  template <class ReadItem>
  void list(std::string_view open, std::string_view close, const ReadItem& read_item) {
    expect(open);
    while (!take(close)) {
      read_item();
      if (!take(",")) return expect(close);
    }
  }

  std::string_view string() {
    const bool double_quotes = take("\"");
    if (!double_quotes && !take("'")) fail_expecting("a string");
    const std::string_view text = rest_.substr(0, rest_.find(double_quotes ? '"' : '\''));
    rest_.remove_prefix(text.size());
    expect(double_quotes ? "\"" : "'");
    return text;
  }

  bool truth() {
    if (take("True")) return true;
    if (!take("False")) fail_expecting("True or False");
    return false;
  }

  std::uint64_t extent() {
    std::uint64_t number = 0;
    const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc{}) fail_expecting("a length from 0 to 2^64 - 1");
    rest_.remove_prefix(stop - rest_.data());
    take("L");  // Python 2's suffix for long integers.
    return number;
  }

  void read_type(NpyHeader& header) {
    if (take("[")) refuse_type("records");
    const std::string_view descr = string();
    const std::string_view type = descr.substr(has_any_of(descr.substr(0, 1), "<>|=") ? 1 : 0);
    if (type == "b1" || type == "?") return;
    header.floats = type == "f2" || type == "f4" || type == "f8";
    header.swapped = descr.starts_with(std::endian::native == std::endian::little ? '>' : '<');
    const bool integers =
        type.size() == 2 && has_only(type.substr(0, 1), "iu") && has_only(type.substr(1), "1248");
    if (!integers && !header.floats) refuse_type("the type " + quote(descr));
    header.element_bytes = type[1] - '0';
  }

  std::string_view rest_;
  const Input& input_;
};

std::string_view look_at_header(Input& input, std::size_t count) {
  const std::string_view bytes = input.look_ahead(count);
  if (bytes.size() < count) input.fail({}, "the file is cut off: it ends in the array's header");
  return bytes.substr(0, count);
}

/// Throws unless the elements are bools, integers or floats.
NpyHeader read_npy_header(Input& input) {
  input.set_binary();
  const std::string_view magic = input.look_ahead(npy_magic.size()).substr(0, npy_magic.size());
  if (magic.empty()) input.fail({}, "the file is empty");
  if (magic.starts_with("PK")) input.fail({}, "this is a zip or .npz file; unzip its .npy first");
  if (!npy_magic.starts_with(magic)) input.fail({}, "this is not a NumPy .npy file");

  const std::size_t length_at = npy_magic.size() + 2;
  const int version = static_cast<unsigned char>(look_at_header(input, length_at)[length_at - 2]);
  if (version < 1 || version > 3) {
    input.fail({}, "the .npy version is " + std::to_string(version) + "; only 1 to 3 can be read",
               ErrorCode::unsupported);
  }
  const std::size_t text_at = length_at + (version == 1 ? 2 : 4);
  const std::string_view start = look_at_header(input, text_at);
  std::size_t length = 0;
  for (std::size_t i = text_at; i-- > length_at;) {
    length = length << 8 | static_cast<unsigned char>(start[i]);
  }
  if (length > longest_header) input.fail({}, "the array's header is longer than 1 MiB");

  const std::string_view text = look_at_header(input, text_at + length).substr(text_at);
  NpyHeader header = NpyHeaderParser(text, input).parse();
  header.length = text_at + length;
  input.skip(header.length);
  return header;
}

/// "(3, 4)", as Python spells it.
std::string shape_text(std::span<const std::uint64_t> shape) {
  std::string text = "(";
  for (const std::uint64_t extent : shape) {
    text.append(text.size() > 1 ? ", " : "").append(std::to_string(extent));
  }
  return text + (shape.size() == 1 ? ",)" : ")");
}

constexpr std::int64_t piece_cells = 8192;  // As bytes, they fit the L1 cache.

/// Calls visit(corner, size) in reading order, for several whole rows or for parts of a long row
/// that start on a word.
void for_each_piece(Size size, const auto& visit) {
  const std::int64_t rows = std::max<std::int64_t>(piece_cells / size.width, 1);
  for (std::int64_t y = 0; y < size.height; y += rows) {
    for (std::int64_t x = 0; x < size.width; x += piece_cells) {
      visit(Point(x, y),
            Size(std::min(piece_cells, size.width - x), std::min(rows, size.height - y)));
    }
  }
}

/// `one` is 1.0 as a float of that size. Says whether every element is a cell.
template <class Element>
bool narrow(const char* elements, const NpyHeader& header, Element one,
            std::span<std::uint8_t> cells) {
  const auto as_stored = [&](Element value) {
    auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    if (header.swapped) std::ranges::reverse(bytes);
    return std::bit_cast<Element>(bytes);
  };
  constexpr auto all = static_cast<Element>(-1);
  const Element magnitude = header.floats ? as_stored(all >> 1) : all;  // -0.0 is dead.
  one = as_stored(one);
  bool others = false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Element element = 0;
    std::memcpy(&element, elements + i * sizeof element, sizeof element);
    const bool alive = (element & magnitude) != 0;
    cells[i] = alive ? 1 : 0;
    others |= alive && element != one;
  }
  return !header.floats || !others;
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
  const std::uint64_t board = runtime::saturating_product(width, height);
  const std::uint64_t all = runtime::saturating_product(board, std::max<std::uint64_t>(count_, 1));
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
  for_each_piece(rows.size(), [&](Point corner, Size piece) {
    pack_bytes(take_cells(piece.width * piece.height), piece.width,
               BoardView(rows.row(corner.y) + corner.x / 64, piece, rows.stride()));
  });
}

std::span<const std::uint8_t> NpyReader::take_cells(std::size_t count) {
  const std::size_t length = count * header_.element_bytes;
  const std::string_view bytes = input_.look_ahead(length);
  if (bytes.size() < length) fail_cut_off();
  input_.skip(length);
  if (length == count) return {reinterpret_cast<const std::uint8_t*>(bytes.data()), count};
  narrowed_.resize(count);
  const auto narrow_with = [&](auto one) { return narrow(bytes.data(), header_, one, narrowed_); };
  const bool all_cells = header_.element_bytes == 2 ? narrow_with(std::uint16_t{0x3C00})
                         : header_.element_bytes == 4
                             ? narrow_with(std::bit_cast<std::uint32_t>(1.0F))
                             : narrow_with(std::bit_cast<std::uint64_t>(1.0));
  if (!all_cells) {
    input_.fail({},
                "the array has a float that is neither 0 nor 1; save a comparison, such as "
                "array > 0.5");
  }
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

/// Bytes left over mean that the shape or the type is wrong.
void NpyReader::check_end() {
  const std::string_view rest = input_.look_ahead(npy_magic.size());
  if (rest.starts_with(npy_magic)) {
    input_.warn({}, "the file has more arrays, and only the first was read");
  } else if (!rest.empty()) {
    input_.fail({},
                "the file has more data than its " + shape_text(header_.shape) + " array holds");
  }
}

std::string npy_header(std::span<const std::uint64_t> shape) {
  constexpr std::size_t text_at = npy_magic.size() + 4;
  std::string text =
      "{'descr': '|u1', 'fortran_order': False, 'shape': " + shape_text(shape) + ", }";
  text.append(63 - (text_at + text.size()) % 64, ' ') += '\n';
  return std::string(npy_magic) + '\1' + '\0' + static_cast<char>(text.size() % 256) +
         static_cast<char>(text.size() / 256) + text;
}

void write_npy_cells(Output& output, ConstBoardView board) {
  std::array<std::uint8_t, piece_cells> bytes;  // NOLINT(*-member-init): filled before each use.
  for_each_piece(board.size(), [&](Point corner, Size piece) {
    unpack_bytes({board.row(corner.y) + corner.x / 64, piece, board.stride()}, bytes, piece.width);
    output.write({reinterpret_cast<const char*>(bytes.data()),
                  static_cast<std::size_t>(piece.width * piece.height)});
  });
}

ParsedPattern read_npy(Input& input, const ReadSettings& options) {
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
  const Size size = image.window().size();
  output.write(npy_header(
      std::array{static_cast<std::uint64_t>(size.height), static_cast<std::uint64_t>(size.width)}));
  image.for_each_row(piece_cells, [&](ConstBoardView row) { write_npy_cells(output, row); });
}

}  // namespace lanelife::io
