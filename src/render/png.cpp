#include "render/picture_files.hpp"

#include <lanelife/error.hpp>

#ifdef LANELIFE_HAS_LIBPNG
#include <png.h>

#include <new>
#include <string>

#include "io/formats/image.hpp"
#include "system/files.hpp"

namespace lanelife::render {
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

}  // namespace lanelife::render
#else
void lanelife::render::save_png(const std::filesystem::path& /*path*/, const Picture& /*picture*/,
                                const CellSet& /*cells*/) {
  throw Error(ErrorCode::unsupported, "this lanelife was built without libpng, which PNG needs");
}
#endif
