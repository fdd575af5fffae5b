// What the manual's C++ examples leave to the reader.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include <lanelife/lanelife.hpp>

inline constexpr std::int64_t width = 20;
inline constexpr std::int64_t height = 20;
inline constexpr std::size_t stride = 24;
inline std::uint64_t words[height * stride];
inline std::array<std::uint8_t, height * stride> bytes;

inline lanelife::Universe universe(lanelife::CellSet(lanelife::Board::from_text("###")));
inline bool cancelled = true;

inline void draw(const lanelife::Universe& /*universe*/) {}
inline void show_progress(std::uint64_t /*generations*/) {}

/// A wrong kernel, which gives the checker something to report.
inline void my_step(const std::uint64_t* in, std::uint64_t* out, std::size_t /*width*/,
                    std::size_t rows, std::size_t row_words) {
  std::copy_n(in, rows * row_words, out);
}
