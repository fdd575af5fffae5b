// The files of a batch. Each is its header and then its chunks in order, and the bytes of a chunk
// depend on no other, so they can be made anywhere.
#pragma once

#include "io/stream/output.hpp"
#include "tools/cli/batch_runner.hpp"

namespace lanelife::cli {

void write_csv_header(io::Output& output, const BatchJob& job);
void write_csv_chunk(io::Output& output, const BatchJob& job, const BatchChunk& chunk);

/// The shape is (boards, rules, 2, height, width), without the second axis for a single rule and
/// without the third unless `pairs`.
void write_npy_header(io::Output& output, const BatchJob& job, bool pairs);
void write_npy_chunk(io::Output& output, const BatchJob& job, bool pairs, const BatchChunk& chunk);

}  // namespace lanelife::cli
