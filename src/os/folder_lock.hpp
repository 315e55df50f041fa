// Keeps the commands that write in one folder off each other's files.
#pragma once

#include <filesystem>
#include <string>

namespace squall {

// Each file name locks one byte of a hidden file. Such locks work between hosts, and the system
// releases them however a command ends. A command that finds itself alone removes stale pending
// files, and the last to leave removes the hidden file.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  // Locks a name. If another live command holds it, this returns false or, with `waits`, blocks.
  bool take(const std::string& name, bool waits = false);

 private:
  bool enter();
  bool is_current() const;

  std::filesystem::path path_;
  int descriptor_ = -1;
  int names_ = 0;
};

}  // namespace squall
