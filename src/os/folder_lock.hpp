// Keeps the commands that write in one folder off each other's files.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace squall {

// Each file name locks one byte of a hidden file. Such locks work between hosts, and the system
// releases them however a command ends. A command that finds itself alone removes stale pending
// files, and the last to leave removes the hidden file.
//
// Where the file system has no locks, each name gets a hidden mark, which a killed command leaves.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  // Locks a name. If another live command holds it, this returns false or, with `waits`, blocks.
  bool take(const std::string& name, bool waits = false);

  // Returns what to add to a message about a name that could not be taken.
  std::string remedy() const;

 private:
  bool enter();
  bool is_current() const;
  bool mark(const std::string& name);

  std::filesystem::path path_;
  int descriptor_ = -1;
  int names_ = 0;
  std::set<std::filesystem::path> marks_;
};

}  // namespace squall
