// The warning for a format that has no room for a rule, bounds or a generation.
#pragma once

#include <string_view>

#include <lanelife/io.hpp>

namespace lanelife::io {

/// What reading such a file would give, besides Life at generation 0.
struct ReadBack {
  Bounds bounds{};
  bool in_place = true;
};

/// Names whatever would come back changed, and is silent if nothing would. `file` is such as
/// "a .npy file".
void warn_of_losses(std::string_view file, const Pattern& pattern, const ReadBack& back,
                    const WriteOptions& options);

}  // namespace lanelife::io
