// Stands in for stream/gzip.cpp and formats/png.cpp where their libraries were not found.
#include "io/optional_libraries.hpp"

#include "io/formats/formats.hpp"
#include "io/stream/gzip.hpp"

namespace lanelife::io {

#ifdef LANELIFE_HAS_ZLIB
void require_zlib() {}
#else
void require_zlib() {
  throw Error(ErrorCode::unsupported, "this lanelife was built without zlib, which gzip needs");
}

ByteSource from_gzip(Input& /*input*/, std::uint64_t /*max_memory*/) {
  require_zlib();
  return {};
}

void write_gzip(const ByteSink& /*sink*/, const std::function<void(ByteSink)>& /*write*/) {
  require_zlib();
}
#endif

#ifdef LANELIFE_HAS_LIBPNG
void require_libpng() {}
#else
void require_libpng() {
  throw Error(ErrorCode::unsupported, "this lanelife was built without libpng, which PNG needs");
}

ParsedPattern read_png(Input& /*input*/, const ReadSettings& /*options*/) {
  require_libpng();
  return {};
}

void write_png(Output& /*output*/, const Pattern& /*pattern*/, const WriteOptions& /*options*/) {
  require_libpng();
}
#endif

}  // namespace lanelife::io
