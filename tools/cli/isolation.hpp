#pragma once

#include <chrono>

#include <lanelife/verify.hpp>

namespace lanelife::cli {

/// A verify::Isolation that runs the job in a copy of this process, which must have one thread.
verify::Transcript run_in_child(const verify::Job& job, std::chrono::milliseconds patience);

}  // namespace lanelife::cli
