// Keeps the commands that write in one folder off each other's files.
#pragma once

#include <filesystem>
#include <string>

namespace squall {

// Each name has a byte of one hidden file, which the system unlocks however a command ends, and
// which works between hosts. A command that finds itself alone removes stale pending files, and the
// last to leave removes the hidden file.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  // False if another live command has the name, unless this one `waits` for it.
  bool take(const std::string& name, bool waits = false);

 private:
  bool enter();
  bool is_current() const;

  std::filesystem::path path_;
  int descriptor_ = -1;
  int names_ = 0;
};

}  // namespace squall
