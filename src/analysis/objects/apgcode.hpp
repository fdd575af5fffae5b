// Writing Catagolue's names for objects. src/io/formats/apgcode.cpp draws one, and reads them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <lanelife/identify.hpp>
#include <lanelife/rule.hpp>

#include "analysis/objects/cells.hpp"

namespace lanelife::objects {

class ApgcodeWriter {
 public:
  enum class Limit {
    catagolue,  ///< An object that is too large in every phase gets a code that starts with "ov_".
    none,       ///< It gets its cells, unless they lie so far apart that this throws.
  };
  using PhaseAt = std::function<Cells(std::uint64_t time)>;

  explicit ApgcodeWriter(const Rule& rule);

  /// The shortest code over all phases and orientations, and of those the first in ASCII.
  [[nodiscard]] Periodic name(std::uint64_t period, Point displacement, const PhaseAt& phase_at,
                              Limit limit = Limit::catagolue) const;

 private:
  /// The rotations and reflections that leave the rule as it is. Bit 0 mirrors x, bit 1 mirrors y,
  /// and bit 2 then swaps them.
  std::vector<int> orientations_;
};

}  // namespace lanelife::objects
