#include "render/picture_files.hpp"

#include <lanelife/error.hpp>

#ifdef LANELIFE_HAS_GIFLIB
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "system/files.hpp"

namespace lanelife::render {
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

}  // namespace

struct GifFile::State {
  struct CloseGif {
    void operator()(GifFileType* open) const { EGifCloseFile(open, nullptr); }
  };

  system::OutputFile file;
  Picture picture;
  int centiseconds;
  std::string unwritten{};
  std::unique_ptr<GifFileType, CloseGif> gif{};

  void check(int status) const {
    if (status == GIF_OK) return;
    const char* cause = GifErrorString(gif->Error);
    throw Error(ErrorCode::io, std::string("cannot write the GIF: ") +
                                   (cause != nullptr ? cause : "giflib failed"));
  }

  /// The colours run from black to white. Two make a smaller file than 256.
  void put_screen() const {
    const int bits = picture.shaded() ? 8 : 1;
    const int count = 1 << bits;
    std::array<GifColorType, 256> colours{};
    for (int index = 0; index < count; ++index) {
      const auto grey = static_cast<GifByteType>(index * 255 / (count - 1));
      colours.at(index) = {grey, grey, grey};
    }
    const ColorMapObject palette{count, bits, false, colours.data()};
    EGifSetGifVersion(gif.get(), true);
    check(EGifPutScreenDesc(gif.get(), width(), height(), 8, count - 1, &palette));
  }

  void put_endless_loop() const {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forever{1, 0, 0};
    check(EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(gif.get(), forever.size(), forever.data()));
    check(EGifPutExtensionTrailer(gif.get()));
  }

  void put_frame_header() const {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> bytes{};
    EGifGCBToExtension(&control, bytes.data());
    check(EGifPutExtension(gif.get(), GRAPHICS_EXT_FUNC_CODE, bytes.size(), bytes.data()));
    check(EGifPutImageDesc(gif.get(), 0, 0, width(), height(), false, nullptr));
  }

  [[nodiscard]] int width() const { return static_cast<int>(picture.size().width); }
  [[nodiscard]] int height() const { return static_cast<int>(picture.size().height); }
};

void require_giflib() {}

GifFile::GifFile(const std::filesystem::path& path, const Picture& picture,
                 std::chrono::milliseconds delay)
    : state_(new State{system::OutputFile(path), picture, static_cast<int>(delay.count() / 10)}) {
  state_->gif.reset(EGifOpen(&state_->unwritten, append, nullptr));
  if (!state_->gif) throw std::bad_alloc();
  state_->put_screen();
  state_->put_endless_loop();
}

void GifFile::add_frame(const CellSet& cells) {
  constexpr std::size_t worth_a_write = 1 << 16;
  State& state = *state_;
  state.put_frame_header();
  std::vector<GifPixelType> row;
  state.picture.draw(cells, [&](auto greys) {
    row.assign(greys.begin(), greys.end());
    if (!state.picture.shaded()) std::ranges::replace(row, 255, 1);
    state.check(EGifPutLine(state.gif.get(), row.data(), state.width()));
    if (state.unwritten.size() > worth_a_write)
      state.file.write(std::exchange(state.unwritten, {}));
  });
}

void GifFile::commit() {
  state_->gif.reset();  // Adds the trailer.
  state_->file.write(state_->unwritten);
  state_->file.commit();
}

GifFile::~GifFile() = default;

}  // namespace lanelife::render
#else
namespace lanelife::render {

void require_giflib() {
  throw Error(ErrorCode::unsupported, "this lanelife was built without giflib, which GIF needs");
}

struct GifFile::State {};
GifFile::GifFile(const std::filesystem::path& /*path*/, const Picture& /*picture*/,
                 std::chrono::milliseconds /*delay*/) {
  require_giflib();
}
GifFile::~GifFile() = default;
void GifFile::add_frame(const CellSet& /*cells*/) {}
void GifFile::commit() {}

}  // namespace lanelife::render
#endif
