// What every reader reads from: buffered bytes that know their line and column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/io.hpp>

namespace lanelife::io {

/// Both count from 1, and columns count bytes.
struct Location {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
};

/// Fills the start of a span and returns how many bytes that took, or 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

class Input {
 public:
  static constexpr int end_of_file = -1;
  /// Enough of a line to tell what kind it is.
  static constexpr std::size_t line_sample = 4096;

  Input(ByteSource source, std::string_view name, WarningHandler on_warning);

  /// The next `count` bytes or more, unless the file ends first. Memory grows with the bytes that
  /// arrive, not with `count`. Valid until the next call that reads.
  std::string_view look_ahead(std::size_t count) {
    if (static_cast<std::size_t>(end_ - next_) < count) refill(count);
    return {next_, end_};
  }
  int peek() {
    const std::string_view ahead = look_ahead(1);
    return ahead.empty() ? end_of_file : static_cast<unsigned char>(ahead.front());
  }
  /// The rest of the line, or `line_sample` bytes of it. Valid until the next call that reads.
  std::string_view peek_line();
  /// Skips bytes that have been looked at, without counting lines.
  void skip(std::size_t count = 1) { next_ += count; }

  void skip_blanks();
  /// Skips one LF, CRLF or CR, if that comes next.
  bool skip_line_break();
  /// Skips blanks and line breaks.
  void skip_space();
  /// Stops before the line break.
  std::string read_line();

  /// The bytes consumed so far.
  [[nodiscard]] std::uint64_t offset() const { return received_ - (end_ - next_); }
  [[nodiscard]] Location location() const { return {line_, offset() - line_offset_ + 1}; }

  /// From now on messages give no line and column, which would mean nothing.
  void set_binary() { binary_ = true; }

  [[noreturn]] void fail(Location where, const std::string& cause,
                         ErrorCode code = ErrorCode::parse) const;
  [[noreturn]] void fail(const std::string& cause) const { fail(location(), cause); }
  void warn(Location where, const std::string& cause) const;

  /// Calls `action`, and adds the file's name and `where` to an Error that it throws.
  template <class Action>
  [[nodiscard]] auto at(Location where, Action action) const {
    try {
      return action();
    } catch (const Error& error) {
      fail(where, error);
    }
  }

 private:
  [[noreturn]] void fail(Location where, const Error& cause) const;
  void refill(std::size_t count);
  [[nodiscard]] std::string message(Location where, const std::string& cause) const;

  ByteSource source_;  // Empty once it has ended.
  std::string name_;
  WarningHandler on_warning_;
  std::vector<char> buffer_;
  const char* next_;
  const char* end_;
  std::uint64_t received_ = 0;
  std::uint64_t line_ = 1;
  std::uint64_t line_offset_ = 0;
  bool binary_ = false;
};

/// `text` must outlive the source.
ByteSource from_memory(std::string_view text);

/// The rest of `input`, as it is.
ByteSource remainder_of(Input& input);

/// The file without its byte-order mark, and as UTF-8 if it was UTF-16.
ByteSource decode_text(Input& file);

}  // namespace lanelife::io
