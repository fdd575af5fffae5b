// What Google Benchmark prints and saves through.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <benchmark/benchmark.h>

namespace lanelife::bench {

/// For one of Google Benchmark's formats, or with none for our tables. It is null for "console",
/// which leaves that to Google Benchmark's own reporter and its flags.
std::unique_ptr<benchmark::BenchmarkReporter> make_reporter(
    const std::optional<std::string>& format);

}  // namespace lanelife::bench
