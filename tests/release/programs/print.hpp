#pragma once

#include <iostream>
#include <optional>

#include <lanelife/lanelife.hpp>

namespace lanelife {

inline std::ostream& operator<<(std::ostream& out, ConstBoardView board) {
  return out << to_string(board.size()) << '/' << population(board) << '/' << hash(board);
}

inline std::ostream& operator<<(std::ostream& out, const std::optional<Box>& box) {
  return box ? out << to_string(box->corner()) << to_string(box->size()) : out << "empty";
}

inline std::ostream& operator<<(std::ostream& out, const std::optional<Cycle>& cycle) {
  return cycle ? out << cycle->transient << '+' << cycle->period : out << "no cycle";
}

}  // namespace lanelife

void print(const char* label, const auto&... values) {
  std::cout << label << ':';
  ((std::cout << ' ' << values), ...) << '\n';
}

/// Prints the code of the Error that `action` throws.
void print_error(const char* label, const auto& action) {
  try {
    action();
    print(label, "no error");
  } catch (const lanelife::Error& error) {
    print(label, "error", static_cast<int>(error.code()));
  }
}
