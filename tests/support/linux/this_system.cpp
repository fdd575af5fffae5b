#include "support/this_system.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace lanelife::test {

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

std::int64_t threads_running() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

std::int64_t address_space() {
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * ::sysconf(_SC_PAGESIZE);
}

}  // namespace lanelife::test
