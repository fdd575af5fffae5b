#include "system/linux/machine.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

#include "system/machine.hpp"

namespace lanelife::system {
namespace {

class SystemFiles : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((root_ / path).parent_path());
    std::ofstream(root_ / path) << text;
  }
  [[nodiscard]] GroupLimits limits() const { return group_limits(root_); }
  [[nodiscard]] auto listed() const { return listed_l2_cache_bytes(root_); }

 private:
  std::filesystem::path root_ = testing::TempDir() + "lanelife-groups-" + std::to_string(getpid());
};

TEST_F(SystemFiles, Version2TakesTheTightestAncestor) {
  write("proc/self/cgroup", "0::/jobs/7\n");
  write("sys/fs/cgroup/jobs/memory.max", "1000\n");
  write("sys/fs/cgroup/jobs/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/jobs/7/memory.max", "max\n");
  write("sys/fs/cgroup/jobs/7/cpu.max", "250000 100000\n");
  EXPECT_EQ(limits().memory, 1000);
  EXPECT_EQ(limits().cores, 3);
}

TEST_F(SystemFiles, Version2CountsTheMarkAtWhichAGroupIsThrottled) {
  write("proc/self/cgroup", "0::/job\n");
  write("sys/fs/cgroup/job/memory.max", "1000\n");
  write("sys/fs/cgroup/job/memory.high", "700\n");
  EXPECT_EQ(limits().memory, 700);
}

TEST_F(SystemFiles, Version1InAContainerSeesItsGroupAtTheTop) {
  write("proc/self/cgroup", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(limits().memory, 2000);
  EXPECT_EQ(limits().cores, std::nullopt);
}

TEST_F(SystemFiles, GiveTheSizeOfTheL2Cache) {
  const auto list = [&](int index, const char* level, const char* type, const char* size) {
    const std::string cache = "sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index);
    write(cache + "/level", level);
    write(cache + "/type", type);
    write(cache + "/size", size);
  };
  list(0, "1\n", "Data\n", "48K\n");
  list(1, "1\n", "Instruction\n", "64K\n");
  EXPECT_EQ(listed(), std::nullopt);
  list(2, "2\n", "Unified\n", "2048K\n");
  list(3, "3\n", "Unified\n", "32768K\n");
  EXPECT_EQ(listed(), 2 << 20);
}

}  // namespace
}  // namespace lanelife::system
