// Pictures as files. Each format throws "... was built without ..." if its library was not found.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

#include "render/picture.hpp"

namespace lanelife::render {

/// The file is marked as a picture, so that it is never read as cells.
void save_png(const std::filesystem::path& path, const Picture& picture, const CellSet& cells);

void require_giflib();

using AddFrame = std::function<void(const CellSet& cells)>;

/// A looping animation that is written as `draw` adds to it. The path is untouched until that
/// returns.
void save_gif(const std::filesystem::path& path, const Picture& picture,
              std::chrono::milliseconds delay, const std::function<void(const AddFrame&)>& draw);

}  // namespace lanelife::render
