// The start of a NumPy file, padded with spaces so that the elements begin at a multiple of 64:
//
//   \x93NUMPY <major> <minor> <length> {'descr': '|u1', 'fortran_order': False, 'shape': (3, 4), }
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.hpp"

namespace lanelife::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// It has no byte order, since an integer is zero in both or in neither.
struct NpyHeader {
  std::vector<std::uint64_t> shape;
  std::size_t element_bytes = 1;
  bool fortran_order = false;
  std::size_t length = 0;  ///< The bytes before the first element.
};

/// Throws unless the elements are bools or integers.
NpyHeader read_npy_header(Input& input);

/// For uint8 in C order. write_npy_cells() gives the elements that follow.
std::string npy_header(std::span<const std::uint64_t> shape);

/// "(3, 4)", as Python spells it.
std::string shape_text(std::span<const std::uint64_t> shape);

}  // namespace lanelife::io
