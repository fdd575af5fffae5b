// PNG images, in which dark is alive, as in PBM. A text chunk keeps what the pixels cannot:
//
//   lanelife   Rule=B3/S23:T8,8 Pos=-4,-4 Gen=4
//
// libpng's callbacks here throw, which it allows in place of its longjmp.
#include <png.h>

#include <cstdint>
#include <cstdlib>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/formats/image.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

constexpr std::string_view state_keyword = "lanelife";
constexpr std::size_t largest_text_chunk = std::size_t{16} << 20;
/// Deflate packs no more bytes than this into one.
constexpr std::uint64_t best_compression = 1032;

struct Shade {
  static constexpr int white = 255'000;

  /// From a pixel of grey or RGB, and perhaps alpha.
  Shade(const png_byte* pixel, int channels)
      : luma(channels < 3 ? 1000 * pixel[0] : 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]),
        alpha(channels % 2 == 0 ? pixel[channels - 1] : 255) {}

  /// Darker than middle grey on white paper or, inverted, brighter on black.
  [[nodiscard]] bool is_alive(bool invert) const {
    return 2 * (invert ? luma : white - luma) * alpha > white * 255;
  }

  friend bool operator==(Shade, Shade) = default;

  int luma;
  int alpha;
};

/// One of the seven grids of pixels in an interlaced image. The default is every pixel.
struct Adam7Pass {
  Point first{0, 0};
  Point step{1, 1};
};

void read_state_chunk(std::string_view text, ParsedPattern& parsed) {
  const std::string line = std::string(state_keyword) + " " + printable(text);
  Input chunk(from_memory(line), "the lanelife text chunk", {});
  chunk.set_binary();
  Fields fields(chunk);
  read_state(fields, parsed, chunk);
}

class PngReader {
 public:
  PngReader(Input& input, const ReadSettings& options)
      : input_(input), options_(options), max_memory_(options.max_memory) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  ParsedPattern read() && {
    start();
    png_read_info(png_, info_);
    const Size size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    const std::uint64_t pixel_bytes =
        runtime::saturating_product(png_get_rowbytes(png_, info_), size.height);
    Board board = allocate_image(input_, {}, size, pixel_bytes / best_compression, max_memory_);
    read_pixels(board);
    png_read_end(png_, info_);

    ParsedPattern parsed{.is_image = true};
    read_text(parsed);
    if (!first_fault_.empty()) {
      input_.warn({}, "the PNG image has a fault that libpng allows: " + first_fault_);
    }
    take_pixels(std::move(board), varied_, parsed, input_, options_);
    return parsed;
  }

 private:
  static PngReader& owner(png_structp png) {
    return *static_cast<PngReader*>(png_get_mem_ptr(png));
  }

  static void on_error(png_structp png, const char* cause) {
    owner(png).input_.fail(std::string("the PNG image is damaged: ") + cause);
  }

  static void on_warning(png_structp png, const char* cause) {
    std::string& fault = owner(png).first_fault_;
    if (fault.empty()) fault = cause;
  }

  static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
    Input& input = owner(png).input_;
    if (input.look_ahead(count).copy(reinterpret_cast<char*>(bytes), count) < count) {
      input.fail("the PNG image is cut off");
    }
    input.skip(count);
  }

  /// A row or a packed text chunk can be far larger than the file.
  static void* on_allocate(png_structp png, png_alloc_size_t bytes) {
    owner(png).count_memory(bytes);
    return std::malloc(bytes);
  }

  void count_memory(std::uint64_t bytes) {
    allocated_ = runtime::saturating_sum(allocated_, bytes);
    input_.at({}, [&] { runtime::require_memory(allocated_, max_memory_, "unpacking the image"); });
  }

  void start() {
    png_ = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning, this,
                                    on_allocate, nullptr);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, nullptr, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png_, largest_text_chunk);
    // By default libpng drops a damaged text chunk, which would lose the rule.
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_benign_errors(png_, 1);
    // Of the optional chunks, only transparency and text matter.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                reinterpret_cast<png_const_bytep>("tEXt\0zTXt\0iTXt"), 3);
  }

  void read_pixels(Board& board) {
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_read_update_info(png_, info_);
    count_memory(png_get_rowbytes(png_, info_));
    std::vector<png_byte> pixels(png_get_rowbytes(png_, info_));
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      read_pass({}, pixels.data(), board);
      return;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      read_pass({.first = {PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                 .step = {PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}},
                pixels.data(), board);
    }
  }

  void read_pass(Adam7Pass pass, png_byte* pixels, Board& board) {
    const std::int64_t width = board.width();
    if (pass.first.x >= width) return;
    const int channels = png_get_channels(png_, info_);
    const bool invert = options_.interpretation.invert().value_or(false);
    for (std::int64_t y = pass.first.y; y < board.height(); y += pass.step.y) {
      png_read_row(png_, pixels, nullptr);
      std::uint64_t* const row = board.row(y);
      const png_byte* pixel = pixels;
      const Shade first = first_ ? *first_ : first_.emplace(pixel, channels);
      for (std::int64_t x = pass.first.x; x < width; x += pass.step.x, pixel += channels) {
        const Shade shade(pixel, channels);
        row[x >> 6] |= std::uint64_t{shade.is_alive(invert)} << (x & 63);
        varied_ |= shade != first;
      }
    }
  }

  void read_text(ParsedPattern& parsed) const {
    png_text* chunks = nullptr;
    const int count = png_get_text(png_, info_, &chunks, nullptr);
    for (const png_text& chunk : std::span(chunks, count)) {
      const auto keep_as = [&](const std::string& tag) {
        for (std::string_view text = chunk.text; !text.empty();) {
          keep_comment(tag + std::string(take_line(text)), parsed, input_);
        }
      };
      const std::string_view key = chunk.key;
      if (key == state_keyword) input_.at({}, [&] { read_state_chunk(chunk.text, parsed); });
      if (key == png_picture_keyword)
        input_.fail("this is a picture drawn with --scale, not a board");
      if (key == "Title") keep_as("#N ");
      if (key == "Author") keep_as("#O ");
      if (key == "Comment") keep_as("#C ");
    }
  }

  Input& input_;
  const ReadSettings& options_;
  std::uint64_t max_memory_;
  std::uint64_t allocated_ = 0;
  std::optional<Shade> first_;
  bool varied_ = false;      // Some pixel differs from the first.
  std::string first_fault_;  // Of those that libpng reads past.
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

std::string printable_lines(std::string_view text) {
  std::string lines = printable(take_line(text));
  while (!text.empty()) lines.append("\n").append(printable(take_line(text)));
  return lines;
}

class PngWriter {
 public:
  explicit PngWriter(Output& output)
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_error)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_write_struct(&png_, nullptr);
      throw std::bad_alloc();
    }
    png_set_write_fn(png_, &output, on_write, [](png_structp) {});
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  }
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

  /// `kind` is libpng's name for ASCII or for UTF-8. It copies the strings.
  void add_text(std::string key, std::string text, int kind = PNG_ITXT_COMPRESSION_NONE) {
    if (text.empty()) return;
    png_text chunk{};
    chunk.compression = kind;
    chunk.key = key.data();
    chunk.text = text.data();
    png_set_text(png_, info_, &chunk, 1);
  }

  void write(const Image& image, std::uint64_t max_memory) {
    const Size size = image.window().size();
    if (size.width > PNG_UINT_31_MAX || size.height > PNG_UINT_31_MAX) {
      throw Error(ErrorCode::invalid_argument,
                  "a PNG image's sides must be below 2^31, not " + to_string(size));
    }
    // libpng takes only whole rows, and copies each.
    runtime::require_memory(2 * (size.width / 8), max_memory, "a row of the PNG image");
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(size.width),
                 static_cast<png_uint_32>(size.height), 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png_, info_);
    // A board's rows have the leftmost cell in the lowest bit, and 1 for black.
    png_set_packswap(png_);
    png_set_invert_mono(png_);
    image.for_each_row(size.width, [&](ConstBoardView row) {
      png_write_row(png_, reinterpret_cast<png_const_bytep>(row.data()));
    });
    png_write_end(png_, nullptr);
  }

 private:
  static void on_error(png_structp /*png*/, const char* cause) {
    throw Error(ErrorCode::io, std::string("cannot write the PNG image: ") + cause);
  }

  static void on_write(png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<Output*>(png_get_io_ptr(png))->write({reinterpret_cast<char*>(bytes), count});
  }

  png_structp png_;
  png_infop info_;
};

}  // namespace

ParsedPattern read_png(Input& input, const ReadSettings& options) {
  input.set_binary();
  return PngReader(input, options).read();
}

void write_png(Output& output, const Pattern& pattern, const WriteOptions& options) {
  const Image image(pattern, options.max_memory);
  std::string comments;
  for (const std::string& comment : pattern.comments) comments += printable_lines(comment) + "\n";

  PngWriter writer(output);
  writer.add_text(std::string(state_keyword),
                  "Rule=" + to_string(RuleString{pattern.rule, pattern.bounds}) + " " +
                      state_fields(image.window().corner(), pattern),
                  PNG_TEXT_COMPRESSION_NONE);
  writer.add_text("Title", printable_lines(pattern.name));
  writer.add_text("Author", printable_lines(pattern.author));
  writer.add_text("Comment", comments);
  writer.write(image, options.max_memory);
}

}  // namespace lanelife::io
