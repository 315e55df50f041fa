// Keeps compiled kernels on disk from run to run.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace squall {

// Returns $SQUALL_CACHE_DIR, or else squall/ in the user's cache directory, or else an empty path.
std::filesystem::path kernel_cache_directory();

// Returns the result of `make`, from the cache if it was stored whole under the same recipe. The
// cache only saves time: no fault in it is an error, and any number of processes may use it. If
// several want the same entry at once, one makes it while the others wait.
std::string cached(const std::filesystem::path& directory, const std::string& recipe,
                   const std::function<std::string()>& make);

}  // namespace squall
