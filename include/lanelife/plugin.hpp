// Loads a kernel that is written to <lanelife/plugin.h>. Link lanelife::verify.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <lanelife/export.h>
#include <lanelife/plugin.h>
#include <lanelife/geometry.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife::verify {

/// A plugin's entries and what it declares. Copies share the loaded library.
class Plugin {
 public:
  using Entry = decltype(&lanelife_plugin_step);

  /// Throws if the file cannot be loaded, lacks lanelife_plugin_step or has a bad descriptor.
  /// A bare name is a file in the working directory: no library path is searched.
  static Plugin load(const std::filesystem::path& library);

  /// A kernel that is linked into this program. A name in the descriptor replaces `name`.
  Plugin(std::string name, Entry step, const LanelifePluginDescriptor* declared = nullptr);
  /// The same, with what it asks of a CPU. Throws for an instruction set that is unknown.
  Plugin(std::string name, Entry step, const LanelifePluginDescriptor* declared,
         const LanelifePluginHardware& hardware);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] bool supports(Size size) const;

  /// The plugin's lanelife_plugin_step.
  [[nodiscard]] Entry entry() const;
  /// What the plugin declares, with each zero limit replaced by the loosest value.
  [[nodiscard]] const LanelifePluginDescriptor& descriptor() const;

  /// The declared instruction sets that this CPU lacks, with spaces between. Unless it is empty,
  /// the entries must not be called.
  [[nodiscard]] const std::string& missing_instruction_sets() const;
  /// Of the widest vector of the declared instruction sets, or 64.
  [[nodiscard]] int word_bits() const;
  /// As declared, or 0.
  [[nodiscard]] double gates_per_word() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lanelife::verify
LANELIFE_END_EXPORTS
