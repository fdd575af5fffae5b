#include "io/stream/input.hpp"

#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>
#include <utility>

#include "io/stream/text.hpp"
#include "system/error.hpp"

namespace lanelife::io {
namespace {

constexpr std::size_t input_buffer_bytes = std::size_t{64} << 10;
constexpr std::size_t longest_line = std::size_t{1} << 20;

/// Appends the next piece of UTF-16 as UTF-8, and says whether there was any.
bool convert_utf16(Input& input, std::endian order, std::string& text) {
  const std::string_view bytes = input.look_ahead(4);
  const std::size_t high = order == std::endian::big ? 0 : 1;
  std::vector<std::uint16_t> units(bytes.size() / 2);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[2 * i + at]); };
    units[i] = static_cast<std::uint16_t>(byte(high) << 8 | byte(1 - high));
  }
  // The first half of a surrogate pair waits for the second.
  if (units.size() > 1 && (units.back() & 0xFC00) == 0xD800) units.pop_back();
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    input.set_binary();
    input.fail("the UTF-16 text is damaged: it has half of a surrogate pair");
  }
  input.skip(2 * units.size());
  return !units.empty();
}

/// The rest of `input`, turned from UTF-16 into UTF-8.
ByteSource from_utf16(Input& input, std::endian order) {
  return [&input, order, pending = std::string()](std::span<char> bytes) mutable {
    while (pending.size() < bytes.size() && convert_utf16(input, order, pending)) {
    }
    const std::size_t count = pending.copy(bytes.data(), bytes.size());
    pending.erase(0, count);
    return count;
  };
}

}  // namespace

Input::Input(ByteSource source, std::string_view name, WarningHandler on_warning)
    : source_(std::move(source)),
      name_(name),
      on_warning_(std::move(on_warning)),
      buffer_(input_buffer_bytes),
      next_(buffer_.data()),
      end_(next_) {}

void Input::refill(std::size_t count) {
  if (!source_) return;
  auto held = static_cast<std::size_t>(end_ - next_);
  std::memmove(buffer_.data(), next_, held);
  while (held < count && source_) {
    if (held == buffer_.size()) buffer_.resize(std::min(2 * held, count));
    const std::size_t arrived = source_(std::span(buffer_).subspan(held));
    if (arrived == 0) source_ = nullptr;
    held += arrived;
    received_ += arrived;
  }
  next_ = buffer_.data();
  end_ = next_ + held;
}

std::string_view Input::peek_line() {
  std::string_view ahead = look_ahead(line_sample).substr(0, line_sample);
  return take_line(ahead);
}

void Input::skip_blanks() {
  for (;;) {
    const std::string_view ahead = look_ahead(2);
    const std::size_t blanks = ahead.size() - trim_start(ahead).size();
    if (blanks == 0) return;
    skip(blanks);
  }
}

bool Input::skip_line_break() {
  if (!is_line_break(peek())) return false;
  skip(look_ahead(2).starts_with("\r\n") ? 2 : 1);
  ++line_;
  line_offset_ = offset();
  return true;
}

void Input::skip_space() {
  skip_blanks();
  while (skip_line_break()) skip_blanks();
}

std::string Input::read_line() {
  const Location start = location();
  std::string line;
  while (peek() != end_of_file && !is_line_break(peek())) {
    if (line.size() == longest_line) fail(start, "a header or comment line is longer than 1 MiB");
    line += *next_;
    skip();
  }
  return line;
}

std::string Input::message(Location where, const std::string& cause) const {
  if (binary_) return printable(name_ + ": " + cause);
  return printable(name_ + ":" + std::to_string(where.line) + ":" + std::to_string(where.column) +
                   ": " + cause);
}

void Input::fail(Location where, const std::string& cause, ErrorCode code) const {
  throw Error(code, message(where, cause));
}

void Input::fail(Location where, const Error& cause) const {
  system::throw_error(cause.code(), message(where, cause.what()), cause.system_code());
}

void Input::warn(Location where, const std::string& cause) const {
  if (on_warning_) on_warning_(message(where, cause));
}

ByteSource from_memory(std::string_view text) {
  return [text](std::span<char> bytes) mutable {
    const std::size_t count = text.copy(bytes.data(), bytes.size());
    text.remove_prefix(count);
    return count;
  };
}

ByteSource remainder_of(Input& input) {
  return [&input](std::span<char> bytes) {
    const std::size_t count = input.look_ahead(1).copy(bytes.data(), bytes.size());
    input.skip(count);
    return count;
  };
}

ByteSource decode_text(Input& file) {
  const std::string_view start = file.look_ahead(4);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    file.skip(2);
    return from_utf16(file, start[0] == '\xFF' ? std::endian::little : std::endian::big);
  }
  // With no mark, UTF-16 shows in the zero halves of its first two characters.
  if (start.size() >= 4) {
    if (start[1] == 0 && start[3] == 0) return from_utf16(file, std::endian::little);
    if (start[0] == 0 && start[2] == 0) return from_utf16(file, std::endian::big);
  }
  if (start.starts_with("\xEF\xBB\xBF")) file.skip(3);
  return remainder_of(file);
}

}  // namespace lanelife::io
