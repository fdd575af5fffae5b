#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>
#include <utility>

#include <lanelife/error.hpp>
#include <lanelife/plugin.hpp>

#include "board/bits.hpp"
#include "system/instruction_sets.hpp"
#include "system/shared_library.hpp"
#include "verify/plugin/plugin_board.hpp"

namespace lanelife::verify {
namespace {

[[noreturn]] void refuse_plugin(const std::string& plugin, const std::string& cause,
                                ErrorCode code = ErrorCode::invalid_argument) {
  throw Error(code, "plugin '" + plugin + "' " + cause);
}

/// Replaces the zeros in the limits on a side, and says whether any length meets them.
bool fill_in_limits(std::size_t& least, std::size_t& most, std::size_t& multiple) {
  least = std::max<std::size_t>(least, 1);
  multiple = std::max<std::size_t>(multiple, 1);
  constexpr auto largest =
      static_cast<std::size_t>(std::min<std::uint64_t>(max_coordinate, SIZE_MAX / 4));
  if (most == 0 || most > largest) most = largest;
  return most / multiple * multiple >= least;
}

LanelifePluginDescriptor validated_descriptor(const LanelifePluginDescriptor* declared,
                                              const std::string& plugin) {
  if (declared != nullptr && declared->version != LANELIFE_PLUGIN_VERSION) {
    refuse_plugin(plugin,
                  "has a descriptor of version " + std::to_string(declared->version) +
                      ", and this lanelife reads version " +
                      std::to_string(LANELIFE_PLUGIN_VERSION),
                  ErrorCode::unsupported);
  }
  LanelifePluginDescriptor all = declared != nullptr ? *declared : LanelifePluginDescriptor{};
  all.version = LANELIFE_PLUGIN_VERSION;
  if (!fill_in_limits(all.min_width, all.max_width, all.width_multiple)) {
    refuse_plugin(plugin, "declares limits that no width meets");
  }
  if (!fill_in_limits(all.min_height, all.max_height, all.height_multiple)) {
    refuse_plugin(plugin, "declares limits that no height meets");
  }
  if (std::popcount(all.alignment) > 1 || all.alignment > max_alignment) {
    refuse_plugin(plugin, "declares an alignment of " + std::to_string(all.alignment) +
                              ", which is not a power of two up to " +
                              std::to_string(max_alignment));
  }
  all.alignment = std::max(all.alignment, sizeof(std::uint64_t));
  return all;
}

system::InstructionSet instruction_set_named(const std::string& name, const std::string& plugin) {
  std::string known;
  for (const system::InstructionSet& set : system::instruction_sets()) {
    if (set.name == name) return set;
    known.append(" ").append(set.name);
  }
  refuse_plugin(plugin,
                "declares the instruction set '" + name + "', which is not one of:" + known);
}

std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

std::size_t nearest_side(std::size_t side, std::size_t least, std::size_t most,
                         std::size_t multiple) {
  return std::min(round_up(std::clamp(side, least, most), multiple), most / multiple * multiple);
}

std::size_t stride_for(const Plugin& plugin, Size size) {
  if (const auto reason = why_it_cannot_run(plugin))
    refuse_plugin(plugin.name(), *reason, ErrorCode::unsupported);
  if (!plugin.supports(size)) {
    throw Error(ErrorCode::unsupported,
                "plugin '" + plugin.name() + "' does not support a " + to_string(size) + " board");
  }
  return round_up(words_per_row(size.width), plugin.descriptor().alignment / 8);
}

std::uint64_t* aligned(std::uint64_t* words) {
  return reinterpret_cast<std::uint64_t*>(
      round_up(reinterpret_cast<std::uintptr_t>(words), max_alignment));
}

}  // namespace

struct Plugin::State {
  std::string name;
  Entry entry;
  LanelifePluginDescriptor descriptor;
  std::shared_ptr<void> library{};
  std::string missing_instruction_sets{};
  int word_bits = 64;
  double gates_per_word = 0;
};

Plugin Plugin::load(const std::filesystem::path& library) {
  std::shared_ptr<void> handle = system::load_library(library);
  const auto entry = reinterpret_cast<Entry>(system::find_symbol(handle, "lanelife_plugin_step"));
  const auto describe = reinterpret_cast<decltype(&lanelife_plugin_describe)>(
      system::find_symbol(handle, "lanelife_plugin_describe"));
  const auto* hardware = static_cast<const LanelifePluginHardware*>(
      system::find_symbol(handle, "lanelife_plugin_hardware"));
  Plugin plugin(library.filename().string(), entry, describe != nullptr ? describe() : nullptr,
                hardware != nullptr ? *hardware : LanelifePluginHardware{});
  plugin.state_->library = std::move(handle);
  return plugin;
}

Plugin::Plugin(std::string name, Entry step, const LanelifePluginDescriptor* declared) {
  const LanelifePluginDescriptor all = validated_descriptor(declared, name);
  if (step == nullptr) {
    refuse_plugin(name, "does not export lanelife_plugin_step; in C++ it must be extern \"C\"");
  }
  if (all.name != nullptr && *all.name != '\0') name = all.name;
  state_ = std::make_shared<State>(State{std::move(name), step, all});
}

Plugin::Plugin(std::string name, Entry step, const LanelifePluginDescriptor* declared,
               const LanelifePluginHardware& hardware)
    : Plugin(std::move(name), step, declared) {
  if (!std::isfinite(hardware.gates_per_word) || hardware.gates_per_word < 0) {
    refuse_plugin(state_->name, "declares gates for a word that are not a number from 0 up");
  }
  state_->gates_per_word = hardware.gates_per_word;
  std::istringstream names(hardware.instruction_sets != nullptr ? hardware.instruction_sets : "");
  std::string& missing = state_->missing_instruction_sets;
  for (std::string word; names >> word;) {
    const system::InstructionSet set = instruction_set_named(word, state_->name);
    state_->word_bits = std::max(state_->word_bits, set.vector_bits);
    if (!set.is_present) missing += (missing.empty() ? "" : " ") + word;
  }
}

const std::string& Plugin::missing_instruction_sets() const {
  return state_->missing_instruction_sets;
}
int Plugin::word_bits() const { return state_->word_bits; }
double Plugin::gates_per_word() const { return state_->gates_per_word; }
const std::string& Plugin::name() const { return state_->name; }
Plugin::Entry Plugin::entry() const { return state_->entry; }
const LanelifePluginDescriptor& Plugin::descriptor() const { return state_->descriptor; }

bool Plugin::supports(Size size) const { return nearest_size(*this, size) == size; }

std::optional<std::string> why_it_cannot_run(const Plugin& plugin) {
  if (plugin.missing_instruction_sets().empty()) return std::nullopt;
  return "needs " + plugin.missing_instruction_sets() + ", which this CPU lacks";
}

Size nearest_size(const Plugin& plugin, Size size) {
  const LanelifePluginDescriptor& limits = plugin.descriptor();
  return {nearest_side(size.width, limits.min_width, limits.max_width, limits.width_multiple),
          nearest_side(size.height, limits.min_height, limits.max_height, limits.height_multiple)};
}

PluginBoard::PluginBoard(Plugin plugin, ConstBoardView cells)
    : plugin_(std::move(plugin)),
      size_(cells.size()),
      stride_(stride_for(plugin_, size_)),
      memory_(Size{64, 2 * (stride_ * size_.height + max_alignment / 8)}),
      cells_(aligned(memory_.data())),
      spare_(aligned(cells_ + stride_ * size_.height)) {
  assign(cells);
}

void PluginBoard::assign(ConstBoardView cells) {
  if (cells.size() != size_) {
    throw Error(ErrorCode::invalid_argument, "cannot assign " + to_string(cells.size()) +
                                                 " cells to a " + to_string(size_) + " board");
  }
  const std::size_t last = words_per_row(size_.width) - 1;
  for (std::int64_t y = 0; y < size_.height; ++y) {
    std::uint64_t* row = cells_ + y * stride_;
    std::copy_n(cells.row(y), last, row);
    row[last] = cells.row(y)[last] & bits::tail_mask(size_.width);
  }
}

void PluginBoard::step(std::uint64_t generations) {
  if (const auto many = plugin_.descriptor().step_many; many != nullptr && generations > 1) {
    many(cells_, spare_, size_.width, size_.height, stride_, generations);
    return;
  }
  for (; generations > 0; --generations) {
    plugin_.entry()(cells_, spare_, size_.width, size_.height, stride_);
    std::swap(cells_, spare_);
  }
}

}  // namespace lanelife::verify
