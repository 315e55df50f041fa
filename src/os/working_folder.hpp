// Changes the process's working folder for a while.
#pragma once

#include <filesystem>

namespace squall {

class FolderVisit {
 public:
  explicit FolderVisit(const std::filesystem::path& folder) {
    std::error_code unknown;
    home_ = std::filesystem::current_path(unknown);
    if (home_ == folder) {
      home_.clear();
    } else {
      std::filesystem::current_path(folder, failure_);
    }
  }
  FolderVisit(const FolderVisit&) = delete;
  FolderVisit& operator=(const FolderVisit&) = delete;
  ~FolderVisit() {
    if (!home_.empty()) std::filesystem::current_path(home_, failure_);
  }

  const std::error_code& failure() const { return failure_; }

 private:
  std::filesystem::path home_;
  std::error_code failure_;
};

}  // namespace squall
