#include "os/memory_limit.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <regex>

namespace squall {

std::size_t memory_limit(const std::filesystem::path& root) {
  std::size_t limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const auto obey = [&](const std::filesystem::path& file) {
    // A group without a limit has the word "max", or no such file.
    if (std::size_t bytes = 0; std::ifstream(file) >> bytes) limit = std::min(limit, bytes);
  };

  // A line is "0::/group" in version 2 of control groups, and "4:memory:/group" in version 1.
  const std::regex entry("[0-9]+:(|memory):/(.*)");
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    std::smatch parts;
    if (!std::regex_match(line, parts, entry)) continue;
    const char* const file = parts.length(1) == 0 ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path folder = root / "sys/fs/cgroup" / parts.str(1);
    obey(folder / file);
    for (const auto& name : std::filesystem::path(parts.str(2))) obey((folder /= name) / file);
  }
  return limit;
}

}  // namespace squall
