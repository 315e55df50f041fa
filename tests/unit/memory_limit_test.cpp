#include "os/memory_limit.hpp"

#include "support/scratch_folder.hpp"

namespace squall::test {
namespace {

using MemoryLimit = InScratchFolder;

TEST_F(MemoryLimit, IsTheLeastOnTheWayToThisProcess) {
  const std::size_t physical = memory_limit(folder);
  write("proc/self/cgroup", "0::/job/step/task\n");
  write("sys/fs/cgroup/job/step/task/memory.max", "max\n");
  write("sys/fs/cgroup/other/memory.max", "1000\n");
  EXPECT_EQ(memory_limit(folder), physical);
  write("sys/fs/cgroup/job/memory.max", "2000\n");
  write("sys/fs/cgroup/job/step/memory.max", "3000\n");
  EXPECT_EQ(memory_limit(folder), 2000);
}

// A container sees its own group at the top, whatever name it is told.
TEST_F(MemoryLimit, IsFoundInAContainerWithTheFirstVersion) {
  write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/1f\n0::/\n");
  write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  EXPECT_EQ(memory_limit(folder), 4000);
}

}  // namespace
}  // namespace squall::test
