#include "base/pending_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>

#include "base/errors.hpp"

namespace squall {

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
  if (!synced || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw bad_environment("cannot write {}: {}", target_.string(), std::strerror(errno));
  }
}

}  // namespace squall
