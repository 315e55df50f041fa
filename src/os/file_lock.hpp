// Lets processes take turns at work that need be done only once.
#pragma once

#include <chrono>
#include <filesystem>

namespace squall {

// Locks a file, which it creates if need be. It goes without the lock if the file system has none,
// or if another holder keeps it for longer than `patience`. The system releases a dead holder's.
class FileLock {
 public:
  FileLock(const std::filesystem::path& path, std::chrono::seconds patience);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace squall
