#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <lanelife/export.h>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/edit.hpp>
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

  /// A universe of its own, with the same options, as for undo. Each has its own memory limit.
  [[nodiscard]] Universe copy() const;

  /// Returns the generations done, as Engine::step does. If the pattern outgrows the memory limit,
  /// or the system refuses memory, this throws and the universe stays whole at the generation that
  /// it reached.
  std::uint64_t step(std::uint64_t generations = 1, const StepOptions& options = {});

  /// Both throw for a cell outside the bounds.
  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive = true);

  /// Puts the pattern's top left cell at `corner`. What lies beyond the bounds is left out, but it
  /// is an error if a live cell would be lost so. If any of these three throws, no cell has
  /// changed.
  void paste(ConstBoardView pattern, Point corner, PasteMode mode = PasteMode::copy);
  /// Every cell of the area dies. It may reach beyond the bounds.
  void clear(Box area);
  /// Every cell of the area comes alive. It must lie within the bounds.
  void fill(Box area);

  /// The cells and the generation stay, and are copied meanwhile. If either throws, as it does for
  /// a live cell outside the new bounds, nothing has changed.
  void set_rule(const Rule& rule);
  void set_rule(const Rule& rule, const Bounds& bounds);

  [[nodiscard]] std::uint64_t generation() const;
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;

  [[nodiscard]] CellSet cells() const&;
  /// Takes the cells out without a copy, so it serves to save a universe that is at its limit.
  [[nodiscard]] CellSet cells() &&;

  /// A window of the world, in time that follows the window. It may lie anywhere, and is dead
  /// beyond the bounds.
  [[nodiscard]] Board cells(Box window) const;
  /// The same, into a board of the window's size.
  void cells(Point corner, BoardView board) const;
  /// The same, as unpack_bytes() writes it.
  void cells(Box window, std::span<std::uint8_t> bytes, std::size_t stride) const;

  /// A window zoomed out. Pixel (x, y) is byte y * stride + x, and stands for the `scale` by
  /// `scale` cells from corner + (x, y) * scale. It becomes ceil(255 * live / scale^2), so it is 0
  /// only if all are dead.
  void density(Point corner, Size pixels, std::int64_t scale, std::span<std::uint8_t> shades,
               std::size_t stride) const;

  /// Visits every live cell, or those in a window, in reading order. `visit` must not change the
  /// universe.
  void live_cells(const std::function<void(Point cell)>& visit) const;
  void live_cells(Box window, const std::function<void(Point cell)>& visit) const;

  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Bounds& bounds() const;
  [[nodiscard]] std::string_view kernel() const;
  [[nodiscard]] int threads() const;

 private:
  friend engine::Internals;
  struct State;
  /// Takes three arguments so that no call with braces can mean it.
  Universe(const Universe& other, const Rule& rule, const Bounds& bounds);

  std::unique_ptr<State> state_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
