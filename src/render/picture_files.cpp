#include "render/picture_files.hpp"

#ifdef LANELIFE_HAS_GIFLIB
#include <gif_lib.h>
#endif
#ifdef LANELIFE_HAS_LIBPNG
#include <png.h>
#endif

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include <lanelife/error.hpp>

#include "io/formats/image.hpp"
#include "system/files.hpp"

namespace lanelife::render {

#ifdef LANELIFE_HAS_LIBPNG
namespace {

// libpng allows its callbacks to throw, in place of its longjmp.
void on_error(png_structp /*png*/, const char* cause) {
  throw Error(ErrorCode::io, std::string("cannot write the PNG image: ") + cause);
}

void on_write(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<system::OutputFile*>(png_get_io_ptr(png))
      ->write({reinterpret_cast<char*>(bytes), count});
}

struct Encoder {
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png, &info); }

  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_error);
  png_infop info = png_create_info_struct(png);
};

void mark_as_picture(const Encoder& encoder) {
  std::string key(io::png_picture_keyword);
  std::string text = "Pixels are not cells.";
  png_text chunk{};
  chunk.compression = PNG_TEXT_COMPRESSION_NONE;
  chunk.key = key.data();
  chunk.text = text.data();
  png_set_text(encoder.png, encoder.info, &chunk, 1);
}

}  // namespace

void save_png(const std::filesystem::path& path, const Picture& picture, const CellSet& cells) {
  system::OutputFile file(path);
  const Encoder encoder;
  if (encoder.info == nullptr) throw std::bad_alloc();
  png_set_write_fn(encoder.png, &file, on_write, [](png_structp) {});
  png_set_IHDR(encoder.png, encoder.info, static_cast<png_uint_32>(picture.size().width),
               static_cast<png_uint_32>(picture.size().height), 8, PNG_COLOR_TYPE_GRAY,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  mark_as_picture(encoder);
  png_write_info(encoder.png, encoder.info);
  picture.draw(cells, [&](auto greys) { png_write_row(encoder.png, greys.data()); });
  png_write_end(encoder.png, nullptr);
  file.commit();
}
#else
void save_png(const std::filesystem::path& /*path*/, const Picture& /*picture*/,
              const CellSet& /*cells*/) {
  throw Error(ErrorCode::unsupported, "this lanelife was built without libpng, which PNG needs");
}
#endif

#ifdef LANELIFE_HAS_GIFLIB
namespace {

/// An exception must not pass through giflib, so it writes to a string, which is emptied between
/// its calls.
int append(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
  try {
    static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
  } catch (const std::bad_alloc&) {
    return 0;
  }
  return count;
}

void check(const GifFileType* gif, int status) {
  if (status == GIF_OK) return;
  const char* cause = GifErrorString(gif->Error);
  throw Error(ErrorCode::io,
              std::string("cannot write the GIF: ") + (cause != nullptr ? cause : "giflib failed"));
}

/// The colours run from black to white. Two make a smaller file than 256.
void put_screen(GifFileType* gif, const Picture& picture) {
  const int bits = picture.shaded() ? 8 : 1;
  const int count = 1 << bits;
  std::array<GifColorType, 256> colours{};
  for (int index = 0; index < count; ++index) {
    const auto grey = static_cast<GifByteType>(index * 255 / (count - 1));
    colours.at(index) = {grey, grey, grey};
  }
  const ColorMapObject palette{count, bits, false, colours.data()};
  EGifSetGifVersion(gif, true);
  const auto [width, height] = picture.size();
  check(gif, EGifPutScreenDesc(gif, static_cast<int>(width), static_cast<int>(height), 8, count - 1,
                               &palette));
}

void put_endless_loop(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> forever{1, 0, 0};
  check(gif, EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  check(gif, EGifPutExtensionBlock(gif, application.size(), application.data()));
  check(gif, EGifPutExtensionBlock(gif, forever.size(), forever.data()));
  check(gif, EGifPutExtensionTrailer(gif));
}

void put_frame_header(GifFileType* gif, int centiseconds) {
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> bytes{};
  EGifGCBToExtension(&control, bytes.data());
  check(gif, EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, bytes.size(), bytes.data()));
  check(gif, EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, nullptr));
}

}  // namespace

void require_giflib() {}

void save_gif(const std::filesystem::path& path, const Picture& picture,
              std::chrono::milliseconds delay, const std::function<void(const AddFrame&)>& draw) {
  constexpr std::size_t worth_a_write = 1 << 16;
  system::OutputFile file(path);
  std::string unwritten;
  const auto close = [](GifFileType* open) { EGifCloseFile(open, nullptr); };
  std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&unwritten, append, nullptr), close);
  if (!gif) throw std::bad_alloc();
  put_screen(gif.get(), picture);
  put_endless_loop(gif.get());
  draw([&](const CellSet& cells) {
    put_frame_header(gif.get(), static_cast<int>(delay.count() / 10));
    std::vector<GifPixelType> row;
    picture.draw(cells, [&](auto greys) {
      row.assign(greys.begin(), greys.end());
      if (!picture.shaded()) std::ranges::replace(row, 255, 1);
      check(gif.get(), EGifPutLine(gif.get(), row.data(), gif->SWidth));
      if (unwritten.size() > worth_a_write) file.write(std::exchange(unwritten, {}));
    });
  });
  gif.reset();  // Adds the trailer.
  file.write(unwritten);
  file.commit();
}
#else
void require_giflib() {
  throw Error(ErrorCode::unsupported, "this lanelife was built without giflib, which GIF needs");
}

void save_gif(const std::filesystem::path& /*path*/, const Picture& /*picture*/,
              std::chrono::milliseconds /*delay*/,
              const std::function<void(const AddFrame&)>& /*draw*/) {
  require_giflib();
}
#endif

}  // namespace lanelife::render
