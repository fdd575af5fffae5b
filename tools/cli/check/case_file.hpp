// A case as an RLE file, which Golly and `lanelife run` read too. A comment holds the call:
//
//   #C lanelife check: generations=3 threads=2 padding=1
#pragma once

#include <filesystem>

#include <lanelife/verify.hpp>

namespace lanelife::cli {

void save_case(const std::filesystem::path& path, const verify::Case& call);

/// A bounded pattern with no such comment is a case of one generation with the default setup.
verify::Case load_case(const std::filesystem::path& path);

}  // namespace lanelife::cli
