// Loads and runs a kernel that is written to <lanelife/plugin.h>. Link lanelife::verify.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <lanelife/plugin.h>
#include <lanelife/board.hpp>

namespace lanelife::verify {

/// A plugin's entries and what it declares. Copies share the loaded library.
class Plugin {
 public:
  using Step = decltype(&lanelife_plugin_step);

  /// Throws if the file cannot be loaded, lacks lanelife_plugin_step or has a bad descriptor.
  /// A bare name is a file in the working directory: no library path is searched.
  static Plugin load(const std::filesystem::path& library);

  /// A kernel that is linked into this program. A name in the descriptor replaces `name`.
  Plugin(std::string name, Step entry, const LanelifePluginDescriptor* declared = nullptr);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool supports(Size size) const;

  /// The plugin's lanelife_plugin_step.
  [[nodiscard]] Step step() const { return step_; }
  /// What the plugin declares, with each zero limit replaced by the loosest value.
  [[nodiscard]] const LanelifePluginDescriptor& descriptor() const { return descriptor_; }

 private:
  std::string name_;
  Step step_;
  LanelifePluginDescriptor descriptor_;
  std::shared_ptr<void> library_;
};

/// A board in the two buffers that a plugin steps between. Only the constructor allocates, and
/// step() copies nothing, so timing it times the plugin alone.
class PluginBoard {
 public:
  /// A copy of `cells`. Throws if the plugin does not support their size.
  PluginBoard(Plugin plugin, ConstBoardView cells);
  PluginBoard(const PluginBoard&) = delete;
  PluginBoard& operator=(const PluginBoard&) = delete;
  PluginBoard(PluginBoard&&) = default;
  PluginBoard& operator=(PluginBoard&&) = default;
  ~PluginBoard() = default;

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
  Board memory_;
  std::uint64_t* cells_;
  std::uint64_t* spare_;
};

}  // namespace lanelife::verify
