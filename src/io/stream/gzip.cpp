#include "io/stream/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

/// To zlib, the 16 means a gzip header and checksum.
constexpr int window_bits = MAX_WBITS + 16;
/// zlib counts bytes in 32 bits, so it gets no more than this at once.
constexpr std::size_t zlib_buffer_bytes = std::size_t{64} << 10;

/// It cannot move, because zlib's state points back to it.
template <int (*End)(z_stream*)>
struct ZlibStream : z_stream {
  ZlibStream() : z_stream{} {}
  ZlibStream(const ZlibStream&) = delete;
  ZlibStream& operator=(const ZlibStream&) = delete;
  ~ZlibStream() { End(this); }

  void take_from(std::string_view bytes) {
    next_in = reinterpret_cast<const Bytef*>(bytes.data());
    avail_in = static_cast<uInt>(bytes.size());
  }
  void give_to(std::span<char> bytes) {
    next_out = reinterpret_cast<Bytef*>(bytes.data());
    avail_out = static_cast<uInt>(bytes.size());
  }
};

class GzipReader {
 public:
  GzipReader(Input& input, std::uint64_t max_memory)
      : input_(input), limit_(runtime::memory_limit(max_memory)) {
    input.set_binary();
    if (inflateInit2(&stream_, window_bits) != Z_OK) throw std::bad_alloc();
  }

  std::size_t read(std::span<char> bytes) {
    bytes = bytes.first(std::min(bytes.size(), zlib_buffer_bytes));
    stream_.give_to(bytes);
    while (!ended_ && stream_.avail_out == bytes.size()) unpack();
    const std::size_t count = bytes.size() - stream_.avail_out;
    unpacked_ += count;
    if (unpacked_ > limit_) {
      input_.fail(input_.location(),
                  "the gzip data expands past the memory limit of " + runtime::format_bytes(limit_),
                  ErrorCode::memory_limit);
    }
    return count;
  }

 private:
  void unpack() {
    const std::string_view packed = input_.look_ahead(1).substr(0, zlib_buffer_bytes);
    stream_.take_from(packed);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    input_.skip(packed.size() - stream_.avail_in);
    if (status == Z_STREAM_END) {
      start_next_member();
    } else if (status == Z_BUF_ERROR) {
      input_.fail("the gzip data is cut off");
    } else if (status != Z_OK) {
      input_.fail(std::string("the gzip data is damaged: ") +
                  (stream_.msg != nullptr ? stream_.msg : zError(status)));
    }
  }

  /// Concatenated gzip files are read as one. Zeros between or after them are padding.
  void start_next_member() {
    while (input_.peek() == 0) input_.skip();
    ended_ = !is_gzip(input_);
    if (!ended_) {
      inflateReset(&stream_);
    } else if (input_.peek() != Input::end_of_file) {
      input_.warn(input_.location(), "what follows the gzip data was ignored");
    }
  }

  Input& input_;
  std::uint64_t limit_;
  std::uint64_t unpacked_ = 0;
  bool ended_ = false;
  ZlibStream<inflateEnd> stream_;
};

}  // namespace

ByteSource from_gzip(Input& input, std::uint64_t max_memory) {
  return [reader = std::make_shared<GzipReader>(input, max_memory)](std::span<char> bytes) {
    return reader->read(bytes);
  };
}

void write_gzip(const ByteSink& sink, const std::function<void(ByteSink)>& write) {
  constexpr int default_memory_level = 8;
  ZlibStream<deflateEnd> stream;
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits, default_memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  std::vector<char> packed(zlib_buffer_bytes);
  const auto pack = [&](std::string_view bytes, int flush) {
    stream.take_from(bytes);
    do {
      stream.give_to(packed);
      deflate(&stream, flush);  // It fails only if misused.
      sink({packed.data(), packed.size() - stream.avail_out});
    } while (stream.avail_out == 0);
  };
  write([&](std::string_view bytes) {
    for (std::size_t done = 0; done < bytes.size(); done += zlib_buffer_bytes) {
      pack(bytes.substr(done, zlib_buffer_bytes), Z_NO_FLUSH);
    }
  });
  pack({}, Z_FINISH);
}

}  // namespace lanelife::io
