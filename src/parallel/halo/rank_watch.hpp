// Ends this rank, and any kernel that waits for a neighbour, if another rank of the node dies.
#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "device/buffer.hpp"
#include "parallel/halo/shared_window.hpp"

namespace squall {

// A rank holds a robust mutex in shared memory for as long as it lives, so one that is only slow is
// never taken for dead. A launcher need not end the survivors: srun by default does not.
class RankWatch {
 public:
  // Collective, as is the destructor.
  RankWatch(const Communicator& world, Device& device);
  RankWatch(const RankWatch&) = delete;
  RankWatch& operator=(const RankWatch&) = delete;
  ~RankWatch();

  // Returns the flag that ends the waits of kernels.
  const int* gives_up() const { return gives_up_.data(); }
  void give_up() const;

 private:
  void watch(std::promise<void> has_begun, const std::future<void>& must_end) const;
  std::atomic_ref<int> is_reported() const;
  [[noreturn]] void end_process() const;

  int rank_;
  int ranks_;
  Buffer<int> gives_up_;
  SharedWindow window_;
  std::promise<void> must_end_;
  std::thread thread_;
};

}  // namespace squall
