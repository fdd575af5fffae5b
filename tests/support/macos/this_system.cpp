#include "support/this_system.hpp"

#include <mach/mach.h>

#include <cstdlib>

namespace lanelife::test {

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

std::int64_t threads_running() {
  thread_act_array_t threads = nullptr;
  mach_msg_type_number_t count = 0;
  task_threads(mach_task_self(), &threads, &count);
  return count;
}

std::int64_t address_space() {
  mach_task_basic_info task{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&task), &count);
  return static_cast<std::int64_t>(task.virtual_size);
}

}  // namespace lanelife::test
