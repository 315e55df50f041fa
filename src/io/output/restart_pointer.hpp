// The file of --checkpoint-name-to, which names the newest solution that a run can go on from.
#pragma once

#include <mutex>

#include "os/pending_file.hpp"

namespace squall {

class RestartPointer {
 public:
  explicit RestartPointer(std::filesystem::path file) : file_(std::move(file)) {}

  // Makes the file name the solution once that is whole. Solutions are written on several threads,
  // so one that is complete only after a later one is passed over.
  void follow(Destination& solution);

  // Removes the file if this run has written it, since there is nothing left to go on with.
  void withdraw();

 private:
  std::filesystem::path file_;
  std::mutex mutex_;
  int followed_ = 0;
  int named_ = 0;  // This counts as `followed_` does.
};

}  // namespace squall
