#include "os/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "base/digest.hpp"
#include "base/errors.hpp"
#include "os/pending_file.hpp"

namespace squall {
namespace {

// Every command holds a read lock on this byte for as long as it is in the folder.
constexpr off_t presence = 0;

// The system keeps a file's locks in a list, so names beyond this count are tested but not held.
constexpr int max_names_held = 4096;

std::string short_digest(const std::string& name) {
  return digest(name).substr(0, 15);
}

// A length of 0 reaches to the end of the file.
bool lock_bytes(int descriptor, int type, off_t first, bool waits = false, off_t length = 1) {
  struct flock range {};
  range.l_type = static_cast<short>(type);
  range.l_whence = SEEK_SET;
  range.l_start = first;
  range.l_len = length;
  return fcntl(descriptor, waits ? F_OFD_SETLKW : F_OFD_SETLK, &range) == 0;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : path_(folder / ".squall-lock") {
  if (!enter()) {
    if (descriptor_ >= 0) {
      unlink(path_.c_str());
      close(std::exchange(descriptor_, -1));
    }
  } else if (lock_bytes(descriptor_, F_WRLCK, presence)) {
    remove_pending_files(folder);
    lock_bytes(descriptor_, F_RDLCK, presence);
  }
}

FolderLock::~FolderLock() {
  for (const std::filesystem::path& mark : marks_) unlink(mark.c_str());
  if (descriptor_ < 0) return;
  lock_bytes(descriptor_, F_UNLCK, 0, false, 0);
  if (lock_bytes(descriptor_, F_WRLCK, presence) && is_current()) {
    remove_pending_files(path_.parent_path());
    unlink(path_.c_str());
  }
  close(descriptor_);
}

// A command that is leaving may remove the file between any two of these calls.
bool FolderLock::enter() {
  constexpr int flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW;
  constexpr mode_t for_everyone = 0666;
  while (true) {
    descriptor_ = open(path_.c_str(), flags | O_CREAT | O_EXCL, for_everyone);
    if (descriptor_ >= 0) {
      fchmod(descriptor_, for_everyone);
    } else if (errno == EEXIST) {
      descriptor_ = open(path_.c_str(), flags);
      if (descriptor_ < 0 && errno == ENOENT) continue;
    }
    if (descriptor_ < 0 || !lock_bytes(descriptor_, F_RDLCK, presence, true)) return false;
    if (is_current()) return true;
    close(descriptor_);
  }
}

bool FolderLock::is_current() const {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

bool FolderLock::take(const std::string& name, bool waits) {
  if (descriptor_ < 0) return mark(name);
  const off_t byte = presence + 1 + std::stoll(short_digest(name), nullptr, 16);
  if (!lock_bytes(descriptor_, F_WRLCK, byte, waits)) return errno != EAGAIN && errno != EACCES;
  if (++names_ > max_names_held) lock_bytes(descriptor_, F_UNLCK, byte);
  return true;
}

bool FolderLock::mark(const std::string& name) {
  const std::filesystem::path mark = fmt::format("{}-{}", path_.string(), short_digest(name));
  if (marks_.contains(mark)) return true;
  const int descriptor = open(mark.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
  if (descriptor < 0 && errno == EEXIST) return false;
  if (descriptor < 0) throw cannot_write(mark, errno);
  close(descriptor);
  if (++names_ > max_names_held) {
    unlink(mark.c_str());
  } else {
    marks_.insert(mark);
  }
  return true;
}

std::string FolderLock::remedy() const {
  if (descriptor_ >= 0) return "";
  return fmt::format(". This folder has no locks, so if that run was killed, remove {}-*",
                     path_.string());
}

}  // namespace squall
