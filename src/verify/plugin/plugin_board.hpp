#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <lanelife/board.hpp>
#include <lanelife/plugin.hpp>

namespace lanelife::verify {

/// The most that a plugin may ask for, in bytes.
inline constexpr std::size_t max_alignment = 256;

/// Such as "needs avx2, which this CPU lacks", or none if the plugin can run here.
std::optional<std::string> why_it_cannot_run(const Plugin& plugin);

/// The nearest that the plugin supports.
Size nearest_size(const Plugin& plugin, Size size);

/// A board in the two buffers that a plugin steps between. Only the constructor allocates, and
/// step() copies nothing, so timing it times the plugin alone.
class PluginBoard {
 public:
  /// A copy of `cells`. Throws if the plugin does not support their size or this CPU.
  PluginBoard(Plugin plugin, ConstBoardView cells);
  PluginBoard(const PluginBoard&) = delete;
  PluginBoard& operator=(const PluginBoard&) = delete;

  /// Replaces the cells. Throws if the size differs.
  void assign(ConstBoardView cells);

  /// Uses the plugin's entry for many generations, if it has one and there are several.
  void step(std::uint64_t generations = 1);

  /// Valid until the next step().
  [[nodiscard]] ConstBoardView view() const { return {cells_, size_, stride_}; }

 private:
  Plugin plugin_;
  Size size_;
  std::size_t stride_;
  Board memory_;  ///< One word wide, and used only as storage for both buffers.
  std::uint64_t* cells_;
  std::uint64_t* spare_;
};

}  // namespace lanelife::verify
