// The rows of a P4 file, read and written by the ranks that own them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <lanelife/io.hpp>

#include "mpi/band.hpp"

namespace lanelife::mpi {

struct PbmStart {
  io::Pattern pattern;  ///< With no cells.
  std::uint64_t header_bytes;
};

/// Reads the header and checks the file's length. Nothing unless it is a P4 file on disk that fills
/// its bounds exactly.
std::optional<PbmStart> read_pbm_start(const std::filesystem::path& path,
                                       const io::ReadOptions& options);

void read_band(const std::filesystem::path& path, std::uint64_t header_bytes, Band& band);

/// Collective. The cells of `pattern` are ignored.
void save_bands(const Ranks& ranks, const std::filesystem::path& path, const io::Pattern& pattern,
                Band& band);

}  // namespace lanelife::mpi
