#include "tools/cli/still.hpp"

#include "io/stream/text.hpp"
#include "tools/cli/picture_files.hpp"

namespace lanelife::cli {

bool has_extension(const std::optional<std::filesystem::path>& path, std::string_view extension) {
  return path && io::equal_in_any_case(path->extension().string(), extension);
}

Option scale_option(std::optional<Scale>& scale) {
  return {"--scale", "S", "Draw a picture with S pixels a cell, such as 4, or 1/8 to shade",
          store(scale, parse_scale)};
}

Painter still_painter(std::optional<Scale> scale,
                      const std::optional<std::filesystem::path>& output,
                      const WorldArguments& world) {
  if (!scale) return {};
  if (!has_extension(output, ".png")) refuse("--scale needs -o FILE.png, or run -o FILE.gif");
  if (is_input(world, output))
    refuse("a scaled picture cannot be read back, so it may not replace the input");
  const auto picture_of = [scale = *scale, max_memory = world.max_memory](const Bounds& bounds,
                                                                          std::optional<Box> live) {
    return Picture(Camera(bounds, {}).on_paper(live).window, scale, max_memory);
  };
  return {.check = [=](const Bounds& bounds) { picture_of(bounds, {}); },
          .paint =
              [=](const std::filesystem::path& path, const io::Pattern& pattern) {
                save_png(path, picture_of(pattern.bounds, pattern.cells.bounding_box()),
                         pattern.cells);
              }};
}

}  // namespace lanelife::cli
