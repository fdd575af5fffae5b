// Soups leave the same few shapes again and again, so each is run, separated and named only once.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/objects/apgcode.hpp"
#include "analysis/objects/orbit.hpp"

namespace lanelife::objects {

/// Cells that repeat when alone: one object, or several that lie close together.
struct Shape {
  Orbit orbit;                    ///< Its first cell is at (0, 0).
  std::vector<Periodic> objects;  ///< Empty until Catalogue::objects_in() is asked.
};

/// It forgets all that it knows whenever that takes too much memory, which changes no answer.
class Catalogue {
 public:
  explicit Catalogue(PlaneEngine& engine) : engine_(engine), writer_(engine.rule()) {}

  [[nodiscard]] PlaneEngine& engine() const { return engine_; }
  [[nodiscard]] const ApgcodeWriter& writer() const { return writer_; }

  /// Null unless the cells, of which there must be one, repeat within `most`.
  std::shared_ptr<Shape> find(CellSpan cells, Orbit::Most most);
  /// With displacements as ObjectCount has them.
  const std::vector<Periodic>& objects_in(Shape& shape);
  void forget();

 private:
  PlaneEngine& engine_;
  ApgcodeWriter writer_;
  /// By the bytes of the first phase.
  std::unordered_map<std::string_view, std::shared_ptr<Shape>> shapes_;
  std::uint64_t bytes_ = 0;
  Cells wanted_;
};

}  // namespace lanelife::objects
