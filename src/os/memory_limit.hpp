// How much memory the processes of this job may use on this host.
#pragma once

#include <filesystem>

namespace squall {

// Returns the host's memory, or the least limit of this process's control group and those above it.
// Slurm's --mem and a container's limit both work through control groups.
std::size_t memory_limit(const std::filesystem::path& root = "/");

}  // namespace squall
