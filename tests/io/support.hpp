#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/io.hpp>

namespace lanelife::io {

inline CellSet cells(std::string_view picture, Point corner = {}) {
  return CellSet(Board::from_text(picture), corner);
}

inline CellSet glider(Point corner = {}) { return cells(".#. ..# ###", corner); }

/// Reads a file named "in". A warning fails the test unless the options take it.
inline Pattern parse(const std::string& file, ReadOptions options = {},
                     const Interpretation& interpretation = {}) {
  if (!options.on_warning)
    options.on_warning = [](const std::string& text) { ADD_FAILURE() << text; };
  std::istringstream stream(file);
  return read(stream, "in", options, interpretation);
}

inline std::string written(const Pattern& pattern, Format format) {
  std::ostringstream stream;
  write(stream, pattern, format);
  return stream.str();
}

template <class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline void expect_error(const std::string& file, const std::string& start,
                         const ReadOptions& options = {},
                         const Interpretation& interpretation = {}) {
  const std::string error = error_from([&] { parse(file, options, interpretation); });
  EXPECT_TRUE(error.starts_with(start)) << error << "\ndoes not start with\n" << start;
}

inline void expect_cause(const std::string& file, const std::string& cause,
                         std::uint64_t limit = 0) {
  const std::string error = error_from([&] { parse(file, {.max_memory = limit}); });
  EXPECT_NE(error.find(cause), std::string::npos) << error;
}

inline Pattern parse_with_warning(const std::string& file, const std::string& start) {
  std::string warning;
  Pattern pattern = parse(file, {.on_warning = [&](const std::string& text) { warning += text; }});
  EXPECT_TRUE(warning.starts_with(start)) << warning << "\ndoes not start with\n" << start;
  return pattern;
}

/// The file's warnings, with a line break after each.
inline std::string warnings_of(const std::string& file, const Interpretation& interpretation = {}) {
  std::string lines;
  parse(file, {.on_warning = [&](const std::string& text) { lines += text + "\n"; }},
        interpretation);
  return lines;
}

inline Interpretation read_as(std::string_view name) {
  return Interpretation().set_input_format(name);
}

}  // namespace lanelife::io
