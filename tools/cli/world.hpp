// What the commands that take an INPUT share: its options, and the way from them to a Universe and
// from there to a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lanelife/io.hpp>
#include <lanelife/soup.hpp>
#include <lanelife/universe.hpp>

#include "tools/common/command.hpp"

namespace lanelife::cli {

struct WorldArguments {
  std::optional<std::filesystem::path> input;
  std::optional<double> density;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> index;
  std::optional<Size> size;
  std::optional<RuleString> rule;
  std::string kernel;
  int threads = 0;
  std::uint64_t max_memory = 0;
  bool no_skip = false;
};

/// A command's `own` options, followed by those that fill `arguments`.
std::vector<Option> with_world_options(WorldArguments& arguments, std::vector<Option> own);

/// -o, which refuses a path that cannot be written before any work is done.
Option output_option(std::optional<std::filesystem::path>& path);

/// Throws unless there is either a file or a soup.
void check_input(const WorldArguments& arguments);
/// A soup's rule and bounds, with no cells yet.
io::Pattern empty_world(const WorldArguments& arguments);
SoupOptions soup_options(const WorldArguments& arguments);
io::ReadOptions read_options(const WorldArguments& arguments);

/// Whether writing to `output` would replace the input file.
bool is_input(const WorldArguments& arguments, const std::optional<std::filesystem::path>& output);

/// The file, standard input or soup, placed in its bounds.
io::Pattern read_input(const WorldArguments& arguments);

/// Saves a picture in place of the cells.
struct Painter {
  std::function<void(const Bounds&)> check;  ///< Throws if the bounds alone are too much.
  std::function<void(const std::filesystem::path&, const io::Pattern&)> paint;
};

/// The input as a running universe, which keeps its name and comments for saving.
class World {
 public:
  explicit World(const WorldArguments& arguments, Painter painter = {});

  [[nodiscard]] Universe& universe() { return universe_; }
  /// To step apart from this one. It has no name or comments.
  [[nodiscard]] World copy() const;

  /// Saves and carries on. After an error the world is of no more use.
  void save_checkpoint(const std::filesystem::path& path);
  /// Gives up the cells, so that a board is never in memory twice.
  void save(const std::filesystem::path& path) &&;

 private:
  World(WorldArguments arguments, io::Pattern pattern);

  void write(const std::filesystem::path& path, const io::WarningHandler& on_warning) const;

  WorldArguments arguments_;
  io::Pattern pattern_;  // Its cells are in the universe.
  Universe universe_;
  Painter painter_;
};

}  // namespace lanelife::cli
