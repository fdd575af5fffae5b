// What every writer writes to: a buffer in front of a stream or a file.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace lanelife::io {

/// Takes all of the bytes, or throws.
using ByteSink = std::function<void(std::string_view)>;

class Output {
 public:
  explicit Output(ByteSink sink) : sink_(std::move(sink)), buffer_(std::size_t{64} << 10) {}

  void write(std::string_view bytes) {
    if (bytes.size() > buffer_.size() - used_) flush();
    if (bytes.size() > buffer_.size()) {
      sink_(bytes);
    } else {
      used_ += bytes.copy(buffer_.data() + used_, bytes.size());
    }
  }

  void flush() { sink_({buffer_.data(), std::exchange(used_, 0)}); }

 private:
  ByteSink sink_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

}  // namespace lanelife::io
