#include "base/pending_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>

#include "base/errors.hpp"

namespace squall {
namespace {

Error cannot_write(const std::filesystem::path& path) {
  return bad_environment("cannot write {}: {}", path.string(), std::strerror(errno));
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path target) : target_(std::move(target)) {
  // Process numbers repeat from node to node, so they would not keep writers apart.
  std::random_device random;
  temporary_ = target_.parent_path() / fmt::format(".squall-{:08x}{:08x}.tmp", random(), random());
}

PendingFile::~PendingFile() {
  std::remove(temporary_.c_str());
}

void PendingFile::commit() {
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  if (descriptor >= 0) close(descriptor);
  if (!synced || std::rename(temporary_.c_str(), target_.c_str()) != 0) throw cannot_write(target_);
}

void write_file(const std::filesystem::path& path, const std::function<void(std::FILE*)>& write) {
  PendingFile pending(path);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(pending.path().c_str(), "wb"), std::fclose);
  if (file) write(file.get());
  if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0)
    throw cannot_write(path);
  pending.commit();
}

void write_lines(const std::filesystem::path& path, const std::string& lines) {
  write_file(path, [&](std::FILE* file) {
    std::fwrite(lines.data(), 1, lines.size(), file);
    std::fputc('\n', file);
  });
}

}  // namespace squall
