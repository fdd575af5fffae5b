#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <lanelife/export.h>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/geometry.hpp>
#include <lanelife/rule.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

struct UniverseOptions {
  Rule rule{};
  Bounds bounds{};               ///< The unbounded plane by default.
  std::uint64_t generation = 0;  ///< Of the cells that the universe starts with.
  std::string kernel{};          ///< As in EngineOptions.
  int threads = 1;               ///< As in EngineOptions.
  std::uint64_t max_memory = 0;  ///< For cells and working memory. 0 is default_memory_limit().
  bool skip_idle = true;         ///< As in EngineOptions.
  ParallelFor parallel_for{};    ///< As in EngineOptions.
};

/// A running world, bounded or not, that owns its cells and counts its generations.
class Universe {
 public:
  /// Throws if a cell lies outside the bounds, or the world needs more than the memory limit.
  explicit Universe(CellSet cells = {}, const UniverseOptions& options = {});

  Universe(Universe&& other) noexcept;
  Universe& operator=(Universe&& other) noexcept;
  ~Universe();

  /// Returns the generations done, as Engine::step does. If the pattern outgrows the memory limit,
  /// or the system refuses memory, this throws and the universe stays whole at the generation that
  /// it reached.
  std::uint64_t step(std::uint64_t generations = 1, const StepOptions& options = {});

  /// Both throw for a cell outside the bounds.
  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive = true);

  [[nodiscard]] std::uint64_t generation() const;
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;

  [[nodiscard]] CellSet cells() const&;
  /// Takes the cells out without a copy, so it serves to save a universe that is at its limit.
  [[nodiscard]] CellSet cells() &&;

  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Bounds& bounds() const;
  [[nodiscard]] std::string_view kernel() const;
  [[nodiscard]] int threads() const;

 private:
  friend engine::Internals;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
