#include "os/pending_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>

#include "base/errors.hpp"

namespace squall {
namespace {

constexpr std::string_view pending_prefix = ".squall-";
constexpr std::string_view pending_suffix = ".tmp";

// What the old file allowed its group is never given to another group.
void copy_permissions(const std::filesystem::path& old, int descriptor) {
  struct stat status {};
  if (stat(old.c_str(), &status) != 0) return;
  const char* const acl_name = "system.posix_acl_access";
  std::string acl(1 << 16, '\0');
  const ssize_t acl_bytes = getxattr(old.c_str(), acl_name, acl.data(), acl.size());
  acl_bytes > 0 ? fsetxattr(descriptor, acl_name, acl.data(), acl_bytes, 0)
                : fremovexattr(descriptor, acl_name);
  const bool keeps_group = fchown(descriptor, static_cast<uid_t>(-1), status.st_gid) == 0;
  fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXO | (keeps_group ? S_IRWXG : 0)));
}

}  // namespace

PendingFile::PendingFile(Destination target) : target_(std::move(target)) {
  // The name is random, since process IDs repeat between nodes and would not keep writers apart.
  std::random_device random;
  temporary_ = target_.path.parent_path() /
               fmt::format("{}{:08x}{:08x}{}", pending_prefix, random(), random(), pending_suffix);

  std::error_code ignored;
  old_ = std::filesystem::exists(target_.path, ignored) ? target_.path : target_.backup;
  if (!std::filesystem::exists(old_, ignored)) return;
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor >= 0) close(descriptor);
}

PendingFile::~PendingFile() {
  std::remove(temporary_.c_str());
}

void PendingFile::commit() {
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) throw cannot_write(target_.path);
  copy_permissions(old_, descriptor);
  const bool synced = fsync(descriptor) == 0;
  if (close(descriptor) != 0 || !synced) throw cannot_write(target_.path);
  if (target_.make_room) target_.make_room();
  if (std::rename(temporary_.c_str(), target_.path.c_str()) != 0) throw cannot_write(target_.path);
  if (target_.on_commit) target_.on_commit();
}

void remove_pending_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(folder, ignored), end; entry != end;
       entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    if (name.starts_with(pending_prefix) && name.ends_with(pending_suffix))
      unlink(entry->path().c_str());
  }
}

void write_file(const Destination& target, const std::function<void(std::FILE*)>& write) {
  PendingFile pending(target);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(pending.path().c_str(), "wb"), std::fclose);
  if (file) write(file.get());
  if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0)
    throw cannot_write(target.path);
  pending.commit();
}

void write_lines(const Destination& target, const std::string& lines) {
  write_file(target, [&](std::FILE* file) {
    std::fwrite(lines.data(), 1, lines.size(), file);
    std::fputc('\n', file);
  });
}

}  // namespace squall
