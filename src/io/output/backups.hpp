// The numbered folders that keep the files which one command replaces.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace squall {

// A file goes to squall-backup-<n> beside it, where n is above that of any such folder there.
class Backups {
 public:
  // Returns its new path.
  std::filesystem::path move(const std::filesystem::path& file);

  // One line, if there are folders that it has not named yet.
  void report();

 private:
  std::map<std::filesystem::path, std::filesystem::path> folders_;  // by their parents
  std::vector<std::string> unreported_;
};

}  // namespace squall
