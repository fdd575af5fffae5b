// What tests ask of the operating system. Each family's folder has its own.
#pragma once

#include <cstdint>
#include <string>

namespace lanelife::test {

void set_environment(const char* name, const std::string& value);
std::int64_t threads_running();
/// The bytes that the process has mapped.
std::int64_t address_space();

}  // namespace lanelife::test
