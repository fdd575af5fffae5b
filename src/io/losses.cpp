#include "io/losses.hpp"

#include "io/formats/image.hpp"

namespace lanelife::io {

std::vector<std::string> losses(const Pattern& pattern, Format format) {
  if (format != Format::cells && format != Format::life_106 && format != Format::npy) return {};

  const Box window = image_window(pattern);
  const Bounds bounds_read =
      format == Format::npy ? Bounds{window.size(), Edges::torus()} : Bounds{};
  const Point corner_read = format == Format::npy ? bounds_read.box().corner() : Point{};
  const bool moves = format != Format::life_106 && window.corner() != corner_read;

  std::vector<std::string> lost;
  if (pattern.rule != Rule()) lost.push_back("the rule " + to_string(pattern.rule));
  if (pattern.bounds != bounds_read) {
    lost.emplace_back(pattern.bounds.whole_plane() ? "the absence of bounds" : "the bounds");
  }
  if (moves && pattern.cells.bounding_box()) lost.emplace_back("the position");
  if (pattern.generation != 0) lost.emplace_back("the generation");
  if (format != Format::cells) {
    if (!pattern.name.empty()) lost.emplace_back("the name");
    if (!pattern.author.empty()) lost.emplace_back("the author");
    if (!pattern.comments.empty()) lost.emplace_back("the comments");
  }
  return lost;
}

std::string describe_losses(Format format, const std::vector<std::string>& lost) {
  std::string message = format == Format::cells      ? "a .cells file"
                        : format == Format::life_106 ? "a Life 1.06 file"
                                                     : "a .npy file";
  message += " cannot hold " + lost.front();
  for (std::size_t i = 1; i < lost.size(); ++i) {
    message += (i + 1 == lost.size() ? " or " : ", ") + lost[i];
  }
  return message;
}

std::optional<std::string> loss_warning(const Pattern& pattern, Format format) {
  const std::vector<std::string> lost = losses(pattern, format);
  if (lost.empty()) return std::nullopt;
  return describe_losses(format, lost) + "; .rle keeps everything";
}

}  // namespace lanelife::io
