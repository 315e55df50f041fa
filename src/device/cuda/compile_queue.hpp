// Compiles kernels side by side, while set-up goes on.
#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <semaphore>
#include <string>

namespace squall::cuda {

class CompileQueue {
 public:
  using Image = std::shared_future<std::string>;

  // At most `cores` compilers run at once.
  CompileQueue(int architecture, std::filesystem::path cache, int cores);

  // Starts to compile a source, unless the kernel cache has it or it has been asked for before.
  Image request(const std::string& source);

  // Compiles a source for the cache alone, if there are cores to spare. Nothing waits for it but
  // the queue's end.
  void stock(const std::string& source);

  // Waits for every requested image, and tells the user what it is waiting for if that takes long.
  void await() const;

 private:
  Image start(const std::string& source);
  std::string compile_in_turn(const std::string& source);
  std::ptrdiff_t count_unready() const;  // This waits a moment for them first.

  int architecture_;
  std::filesystem::path cache_;
  bool has_spare_cores_;
  std::counting_semaphore<> idle_cores_;
  std::map<std::string, Image> started_;  // Destroying these waits for their threads.
  std::map<std::string, Image> images_;   // These have been requested.
};

}  // namespace squall::cuda
