// The values of options. Each parser takes the whole text or throws, saying what it expected.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <lanelife/geometry.hpp>

namespace lanelife::cli {

/// Decimal, from 0 to 2^64 - 1.
std::uint64_t parse_count(std::string_view text);
int parse_threads(std::string_view text);
double parse_density(std::string_view text);
/// A finite number, 0 or more.
double parse_amount(std::string_view text);
/// "640x480".
Size parse_size(std::string_view text);
/// "1000000", "512M", "1.5GiB" or "2GB".
std::uint64_t parse_bytes(std::string_view text);
/// The name of a kernel that can run here.
std::string parse_kernel(std::string_view text);
std::filesystem::path parse_path(std::string_view text);

}  // namespace lanelife::cli
