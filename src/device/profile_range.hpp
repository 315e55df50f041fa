// Names a stretch of the host's time for profilers, through NVTX.
#pragma once

namespace squall {

class ProfileRange {
 public:
  explicit ProfileRange(const char* name) { push(name); }
  ProfileRange(const ProfileRange&) = delete;
  ProfileRange& operator=(const ProfileRange&) = delete;
  ~ProfileRange() { pop(); }

 private:
  static void push(const char* name);
  static void pop();
};

}  // namespace squall
