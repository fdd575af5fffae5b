#pragma once

#include <lanelife/bytes.hpp>

#include "engine/dispatch.hpp"

namespace lanelife::engine {

/// The public functions, with a kernel other than the default.
void pack_bytes(const KernelEntry& entry, std::span<const std::uint8_t> bytes, std::size_t stride,
                BoardView board);
void unpack_bytes(const KernelEntry& entry, ConstBoardView board, std::span<std::uint8_t> bytes,
                  std::size_t stride);

}  // namespace lanelife::engine
