// Pictures as files. Each format throws "... was built without ..." if its library was not found.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>

#include "render/picture.hpp"

namespace lanelife::render {

/// The file is marked as a picture, so that it is never read as cells.
void save_png(const std::filesystem::path& path, const Picture& picture, const CellSet& cells);

void require_giflib();

/// A looping animation that is written as it grows. The path is untouched until commit().
class GifFile {
 public:
  GifFile(const std::filesystem::path& path, const Picture& picture,
          std::chrono::milliseconds delay);
  GifFile(const GifFile&) = delete;
  GifFile& operator=(const GifFile&) = delete;
  ~GifFile();

  void add_frame(const CellSet& cells);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanelife::render
