// Keeps compiled kernels on disk from run to run.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace squall {

// $SQUALL_CACHE_DIR, or squall/ in the user's cache directory; empty if there is neither.
std::filesystem::path kernel_cache_directory();

// What `make` returns, from the cache if it was stored whole under the same recipe. The cache only
// saves time: no fault of it is an error, and any number of processes may share it.
std::string cached(const std::filesystem::path& directory, const std::string& recipe,
                   const std::function<std::string()>& make);

}  // namespace squall
