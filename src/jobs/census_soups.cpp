// The SHA-256 of the seed is a square of 16 by 16 cells, two bytes to a row with the highest bit on
// the left. A symmetric soup is made of that square and its mirror images:
//
//   . . . . | . . . .
//    turned | flipped      The axes run through the square's first column and row,
//   --------+--------      or between those and the ones before.
//   flipped | square
//   . . . . | . . . .
#include "jobs/census_soups.hpp"

#ifdef LANELIFE_HAS_LIBSODIUM
#include <sodium.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <lanelife/error.hpp>

#include "io/stream/text.hpp"

namespace lanelife::jobs {

struct CensusSoups::Symmetry {
  /// What a quarter of a soup takes from the square.
  enum class Quarter {
    none,
    square,
    transposed,
    upper_half,  ///< The cells with x >= y, and their transpose.
    lower_half,  ///< The same for x <= y.
  };

  std::string_view name;
  Point axes;  ///< 1 where an axis runs between cells.
  Quarter south_east;
  Quarter north_west = Quarter::none;
  Quarter north_east = Quarter::none;
  Quarter south_west = Quarter::none;
};

namespace {

using Quarter = CensusSoups::Symmetry::Quarter;
using enum CensusSoups::Symmetry::Quarter;

constexpr auto symmetries = std::to_array<CensusSoups::Symmetry>({
    {"C1", {}, square},
    {"C2_1", {0, 0}, square, square},
    {"C2_2", {1, 0}, transposed, transposed},
    {"C2_4", {1, 1}, square, square},
    {"C4_1", {0, 0}, square, square, transposed, transposed},
    {"C4_4", {1, 1}, square, square, transposed, transposed},
    {"D2_+1", {0, 0}, square, none, square},
    {"D2_+2", {0, 1}, square, none, square},
    {"D2_x", {}, upper_half},
    {"D4_+1", {0, 0}, square, square, square, square},
    {"D4_+2", {1, 0}, square, square, square, square},
    {"D4_+4", {1, 1}, square, square, square, square},
    {"D4_x1", {0, 0}, upper_half, upper_half, lower_half, lower_half},
    {"D4_x4", {1, 1}, upper_half, upper_half, lower_half, lower_half},
    {"D8_1", {0, 0}, upper_half, upper_half, upper_half, upper_half},
    {"D8_4", {1, 1}, upper_half, upper_half, upper_half, upper_half},
});

/// Catagolue keeps an older form of C2_2 for seeds that start with "l_".
constexpr CensusSoups::Symmetry older_c2_2{"C2_2", {1, 0}, square, square};

const CensusSoups::Symmetry& symmetry_named(std::string_view name) {
  std::string names;
  for (const CensusSoups::Symmetry& symmetry : symmetries) {
    if (io::equal_in_any_case(name, symmetry.name)) return symmetry;
    names.append(names.empty() ? "" : ", ").append(symmetry.name);
  }
  throw Error(ErrorCode::invalid_argument,
              "the symmetry must be one of " + names + ", not '" + io::printable(name) + "'");
}

using Digest = std::array<unsigned char, 32>;

#ifdef LANELIFE_HAS_LIBSODIUM
Digest sha256(std::string_view text) {
  Digest digest;
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(text.data()),
                     text.size());
  return digest;
}
#else
Digest sha256(std::string_view /*text*/) {
  throw Error(ErrorCode::unsupported, "census soups need a build with libsodium, for SHA-256");
}
#endif

/// The cells from (-16, -16) to (15, 15), a word for each row.
class SoupRows {
 public:
  /// Mirrors the quarter along each axis for which `direction` is -1.
  void add(const Digest& digest, Quarter quarter, Point direction, Point axes) {
    if (quarter == none) return;
    const auto set = [&](int x, int y) {
      rows_[side + (direction.y > 0 ? y : -axes.y - y)] |=
          1U << (side + (direction.x > 0 ? x : -axes.x - x));
    };
    for (int y = 0; y < side; ++y) {
      const std::size_t first_byte = 2 * static_cast<std::size_t>(y);
      for (unsigned row = digest[first_byte] << 8 | digest[first_byte + 1]; row != 0;
           row &= row - 1) {
        const int x = side - 1 - std::countr_zero(row);
        if ((quarter == upper_half && x < y) || (quarter == lower_half && x > y)) continue;
        if (quarter != transposed) set(x, y);
        if (quarter != square) set(y, x);
      }
    }
  }

  [[nodiscard]] std::vector<Point> cells() const {
    std::vector<Point> cells;
    cells.reserve(std::size_t{side} * side);
    for (int y = -side; y < side; ++y) {
      for (std::uint32_t row = rows_[side + y]; row != 0; row &= row - 1)
        cells.emplace_back(std::countr_zero(row) - side, y);
    }
    return cells;
  }

 private:
  static constexpr int side = 16;

  std::array<std::uint32_t, std::size_t{2} * side> rows_{};
};

}  // namespace

std::string CensusSoups::parse_symmetry(std::string_view name) {
  return std::string(symmetry_named(name).name);
}

CensusSoups::CensusSoups(std::string root, std::string_view symmetry)
    : root_(std::move(root)), symmetry_(&symmetry_named(symmetry)) {
  if (symmetry_->name == older_c2_2.name && root_.starts_with("l_")) symmetry_ = &older_c2_2;
  sha256(root_);  // Throws now if it ever will.
}

std::string_view CensusSoups::symmetry() const { return symmetry_->name; }

std::vector<Point> CensusSoups::cells(std::uint64_t index) const {
  const Digest digest = sha256(root_ + std::to_string(index));
  SoupRows rows;
  rows.add(digest, symmetry_->south_east, {1, 1}, symmetry_->axes);
  rows.add(digest, symmetry_->north_west, {-1, -1}, symmetry_->axes);
  rows.add(digest, symmetry_->north_east, {1, -1}, symmetry_->axes);
  rows.add(digest, symmetry_->south_west, {-1, 1}, symmetry_->axes);
  return rows.cells();
}

}  // namespace lanelife::jobs
