// Sets of a node's cores.
#pragma once

#include <bitset>
#include <filesystem>
#include <string>

namespace squall {

using CoreSet = std::bitset<4096>;

// Returns the cores that this process may run on.
CoreSet allowed_cores();

// Returns the cores on the NUMA node of a PCI device, given its folder in sysfs. The set is empty
// if Linux does not say.
CoreSet cores_near(const std::filesystem::path& device);

// Formats the set as Linux does, as in "0-15,32-47".
std::string format_cores(const CoreSet& cores);

}  // namespace squall
