// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>

namespace squall {

// Names a hidden file beside the target, and removes it unless it is committed.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const std::filesystem::path& path() const { return temporary_; }

  // Syncs the file to disk, then gives it the target's name.
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

// Through such a file. `write` need not look for errors.
void write_file(const std::filesystem::path& path, const std::function<void(std::FILE*)>& write);

// Adds the last end of line.
void write_lines(const std::filesystem::path& path, const std::string& lines);

}  // namespace squall
