#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "io/grid/grid.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {

inline bool is_bracketed(const Grid& grid) {
  const std::string_view first = trim_start(grid.sample).substr(0, 1);
  return has_any_of(first, "[({") && !has_any_of(first, grid.symbols.chosen());
}

/// What ends a field even if it is empty. A comma is a decimal point where another does that.
inline std::string_view delimiters_of(const Grid& grid) {
  if (is_bracketed(grid)) return ",;";
  std::string_view rows = grid.sample;
  const std::string_view first = trim(take_line(rows), field_separators);
  if (has_any_of(first, ";")) return ";";
  if (has_any_of(first, "\t") && first.find(",\t") == std::string_view::npos) return "\t";
  return has_any_of(grid.sample, ",;") ? ",;" : "\t";
}

/// Splits text into rows and fields. A row is a line, or else an innermost pair of brackets.
class TableScanner {
 public:
  enum class Token { field, end_of_row, empty_line, end_of_file };

  /// Comments go to `comments`, and there must be none if that is null.
  TableScanner(Input& input, const Grid& grid, Grid* comments)
      : input_(input),
        comments_(comments),
        delimiters_(delimiters_of(grid)),
        bracketed_(is_bracketed(grid)) {}

  Token next() {
    field_.clear();
    for (;;) {
      skip_comments();
      where_ = input_.location();
      const int c = input_.peek();
      if (c == Input::end_of_file || is_line_break(c)) {
        if (const std::optional<Token> token = end_line()) return *token;
      } else if (is_delimiter(c)) {
        input_.skip();
        if (bracketed_ && last_ == Last::nothing) continue;  // Between rows.
        if (std::exchange(last_, Last::delimiter) != Last::field) return Token::field;
      } else if (const std::size_t length = blank_length(input_)) {
        input_.skip(length);
      } else if (is_bracket(c)) {
        if (take_bracket(c)) return Token::end_of_row;
      } else {
        read_field(c);
        return Token::field;
      }
    }
  }

  [[nodiscard]] const std::string& field() const { return field_; }
  [[nodiscard]] Location where() const { return where_; }
  [[nodiscard]] bool splits_at_tabs() const { return delimiters_ == "\t"; }
  /// The most brackets that have been open at once.
  [[nodiscard]] std::int64_t deepest() const { return deepest_; }
  /// What is wrong with the brackets or quotes so far, or null.
  [[nodiscard]] const char* fault() const { return fault_; }

 private:
  enum class Last { nothing, field, delimiter };

  [[nodiscard]] bool is_delimiter(int c) const {
    return c == delimiters_.front() || c == delimiters_.back();
  }
  [[nodiscard]] bool is_bracket(int c) const {
    return bracketed_ && (c == '[' || c == ']' || c == '(' || c == ')' || c == '{' || c == '}');
  }

  void skip_comments() {
    if (!std::exchange(line_starts_, false) || comments_ == nullptr) return;
    while (comments_->skip_comment()) {
    }
  }

  std::optional<Token> end_line() {
    if (depth_ == 0 && last_ != Last::nothing) {
      if (std::exchange(last_, Last::field) == Last::delimiter) return Token::field;
      last_ = Last::nothing;
      line_starts_ = input_.skip_line_break();
      return Token::end_of_row;
    }
    line_starts_ = input_.skip_line_break();
    if (line_starts_) return bracketed_ ? std::nullopt : std::optional(Token::empty_line);
    if (depth_ != 0) fault_ = "a bracket is not closed, so the file may be cut off";
    return Token::end_of_file;
  }

  /// Says whether it ends a row. One that closes nothing may belong to a title, as in "cells = [".
  bool take_bracket(int c) {
    input_.skip();
    if (c == ']' || c == ')' || c == '}') {
      depth_ = std::max<std::int64_t>(depth_ - 1, 0);
      return std::exchange(last_, Last::nothing) != Last::nothing;
    }
    if (last_ != Last::nothing) fault_ = "a list starts within a row";
    if (depth_ == 2 || (depth_ == 0 && deepest_ == 2)) fault_ = "this is a list of boards, not one";
    deepest_ = std::max(deepest_, ++depth_);
    return false;
  }

  void read_field(int first) {
    constexpr std::size_t longest = 100;
    last_ = Last::field;
    const bool quoted = first == '"' || (first == '\'' && bracketed_);
    if (quoted) input_.skip();
    for (int c = input_.peek(); c != Input::end_of_file && !is_line_break(c); c = input_.peek()) {
      if (quoted ? c == first : is_delimiter(c) || is_bracket(c) || blank_length(input_) != 0)
        break;
      if (field_.size() < longest) {
        field_ += static_cast<char>(c);
      } else {
        fault_ = "a field is too long for a cell";
      }
      input_.skip();
    }
    if (!quoted) return;
    field_ = std::string(trim(field_, " \t"));
    if (input_.peek() == first) {
      input_.skip();
    } else {
      fault_ = "a quote is not closed";
    }
  }

  Input& input_;
  Grid* comments_;
  std::string_view delimiters_;
  bool bracketed_;
  std::string field_;
  Location where_;
  Last last_ = Last::nothing;  // In this row.
  bool line_starts_ = false;
  std::int64_t depth_ = 0;
  std::int64_t deepest_ = 0;
  const char* fault_ = nullptr;
};

}  // namespace lanelife::io
