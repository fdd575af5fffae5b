// The soups of Catagolue, the census that apgsearch feeds. Any of ours can be looked up there by
// its seed, which is the root followed by the index.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/geometry.hpp>

namespace lanelife::jobs {

class CensusSoups {
 public:
  /// Returns the name as Catagolue spells it, given in either case, or throws and lists them.
  static std::string parse_symmetry(std::string_view name);

  /// Throws for an unknown symmetry, or in a build without libsodium.
  CensusSoups(std::string root, std::string_view symmetry);

  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] std::string_view symmetry() const;

  /// In reading order. A C1 soup fills the 16 by 16 cells from (0, 0).
  [[nodiscard]] std::vector<Point> cells(std::uint64_t index) const;

  struct Symmetry;

 private:
  std::string root_;
  const Symmetry* symmetry_;
};

}  // namespace lanelife::jobs
