// Ash is a pattern that has settled: parts that each repeat when alone, and that never again
// affect each other. Its cells at any later time follow without stepping.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "analysis/objects/catalogue.hpp"

namespace lanelife::objects {

/// Times count from the cells that it was made of.
class Ash {
 public:
  struct Part {
    std::shared_ptr<Shape> shape;
    Point origin;
  };

  /// Proves that the clusters are ash, or fails to. They are of an envelope of `watched`
  /// generations, and no longer period is found.
  static std::optional<Ash> prove(Catalogue& catalogue, const Clusters& clusters,
                                  std::uint64_t watched);

  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  [[nodiscard]] bool has_spaceship() const {
    return !parts_.empty() && parts_.back().shape->orbit.moves();
  }

  /// Where the parts' orbits put them. Before time 0 they may run through each other.
  [[nodiscard]] Cells cells_at(std::int64_t time) const;
  /// The latest time from `first` to `last` at which two parts may affect each other.
  [[nodiscard]] std::optional<std::int64_t> latest_meeting(PlaneEngine& engine, std::int64_t first,
                                                           std::int64_t last) const;

  /// If every part has the same velocity, and a common period fits in 63 bits.
  [[nodiscard]] std::optional<Periodic> as_a_whole(const Catalogue& catalogue,
                                                   ApgcodeWriter::Limit limit) const;

 private:
  /// The parts that have one velocity, from left to right.
  struct Fleet {
    std::size_t first;
    std::size_t count;
    Box box;  ///< At time 0.
  };

  void sort_into_fleets();
  [[nodiscard]] std::span<const Part> parts_of(const Fleet& fleet) const {
    return parts().subspan(fleet.first, fleet.count);
  }

  std::vector<Part> parts_;
  std::vector<Fleet> fleets_;  ///< Any parts that stay come first.
};

}  // namespace lanelife::objects
