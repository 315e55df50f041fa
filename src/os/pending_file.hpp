// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>

namespace squall {

// Where a file is to go, and what becomes of the one that was there.
struct Destination {
  Destination() = default;
  Destination(std::filesystem::path path) : path(std::move(path)) {}

  std::filesystem::path path;
  std::filesystem::path backup;     // The old file is here, if it has been moved already.
  std::function<void()> make_room;  // This is called once the new file is complete.
  std::function<void()> on_commit;  // This is called once the new file has its name.
};

// Names a hidden file beside the target, and removes it unless it is committed. If it replaces an
// old file, it is private until the commit, and then takes that file's permissions.
class PendingFile {
 public:
  explicit PendingFile(Destination target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const std::filesystem::path& path() const { return temporary_; }

  // Syncs the file to disk, then gives it the target's name.
  void commit();

 private:
  Destination target_;
  std::filesystem::path temporary_;
  std::filesystem::path old_;
};

// Removes the pending files that killed programs have left. Nothing may be writing in the folder.
void remove_pending_files(const std::filesystem::path& folder);

// Writes a file through a PendingFile. `write` need not check for errors.
void write_file(const Destination& target, const std::function<void(std::FILE*)>& write);

// Writes text through a PendingFile, and adds a final newline.
void write_lines(const Destination& target, const std::string& lines);

}  // namespace squall
