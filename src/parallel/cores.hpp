// Sets of a node's cores.
#pragma once

#include <bitset>
#include <filesystem>
#include <string>

namespace squall {

using CoreSet = std::bitset<4096>;

// Those that this process may run on.
CoreSet allowed_cores();

// Those on the NUMA node of a PCI device, given its folder in sysfs; none if Linux does not say.
CoreSet cores_near(const std::filesystem::path& device);

// As Linux lists them: 0-15,32-47.
std::string format_cores(const CoreSet& cores);

}  // namespace squall
