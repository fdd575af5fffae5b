// Gzip, which may wrap any format.
#pragma once

#include <cstdint>
#include <functional>

#include "io/stream/input.hpp"
#include "io/stream/output.hpp"

namespace lanelife::io {

inline bool is_gzip(Input& input) { return input.look_ahead(2).starts_with("\x1F\x8B"); }

/// The rest of `input`, unpacked. The checksum comes last, so only a reader that goes on to the end
/// knows that the bytes were right. Throws once more than `max_memory` bytes have come out.
ByteSource from_gzip(Input& input, std::uint64_t max_memory);

/// Gives `sink` what `write` writes, packed.
void write_gzip(const ByteSink& sink, const std::function<void(ByteSink)>& write);

}  // namespace lanelife::io
