// Picks apart one line such as "x = 3, y = 3" or "Pos=-1,2 Gen=7", ignoring blanks and letter case.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

#include <lanelife/geometry.hpp>

#include "io/stream/input.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {

class Fields {
 public:
  /// Reads the rest of the input's line.
  explicit Fields(Input& input)
      : input_(input), start_(input.location()), line_(input.read_line()) {}
  /// Takes the input's next bytes, which the caller has looked at and is to skip.
  Fields(const Input& input, std::string_view ahead)
      : input_(input), start_(input.location()), line_(ahead) {}

  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] std::string_view rest() const { return trim_start(line().substr(consumed_)); }
  [[nodiscard]] Location location() const { return {start_.line, start_.column + position()}; }

  /// Consumes `word` if it comes next.
  bool accept(std::string_view word) {
    if (!starts_in_any_case(rest(), word)) return false;
    consume(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail_expecting(quote(word));
  }

  std::string_view take(std::size_t count) {
    const std::string_view text = rest().substr(0, count);
    consume(text.size());
    return text;
  }

  /// Everything up to the next blank.
  std::string_view word() { return take(first_word(rest()).size()); }

  /// `what` names the number in a message: "the width".
  template <class Integer>
  Integer number(const std::string& what, Integer least, Integer most) {
    const std::string_view text = rest();
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument) fail_expecting(what);
    if (error != std::errc() || value < least || value > most) {
      input_.fail(location(), what + " must be from " + std::to_string(least) + " to " +
                                  std::to_string(most) + ", not " + quote({text.data(), end}));
    }
    consume(end - text.data());
    return value;
  }

  [[noreturn]] void fail_expecting(const std::string& what) const {
    input_.fail(location(), "expected " + what + ", found " +
                                (rest().empty() ? "the end of the line" : quote(rest())));
  }

 private:
  [[nodiscard]] std::size_t position() const { return line_.size() - rest().size(); }
  void consume(std::size_t count) { consumed_ = position() + count; }

  const Input& input_;
  Location start_;
  std::string line_;
  std::size_t consumed_ = 0;
};

}  // namespace lanelife::io
