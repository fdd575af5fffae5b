#include "io/losses.hpp"

#include <string>
#include <vector>

namespace lanelife::io {

void warn_of_losses(std::string_view file, const Pattern& pattern, const ReadBack& back,
                    const WriteOptions& options) {
  std::vector<std::string> lost;
  if (pattern.rule != Rule()) lost.push_back("the rule " + to_string(pattern.rule));
  if (pattern.bounds != back.bounds) {
    lost.emplace_back(pattern.bounds.whole_plane() ? "the absence of bounds" : "the bounds");
  }
  if (!back.in_place && pattern.cells.bounding_box()) lost.emplace_back("the position");
  if (pattern.generation != 0) lost.emplace_back("the generation");
  if (lost.empty() || !options.on_warning) return;

  std::string message = std::string(file) + " cannot hold " + lost.front();
  for (std::size_t i = 1; i < lost.size(); ++i) {
    message += (i + 1 == lost.size() ? " or " : ", ") + lost[i];
  }
  options.on_warning(message + "; .rle keeps everything");
}

}  // namespace lanelife::io
