// Host memory that the ranks of one node share, and that their kernels can read and write.
#pragma once

#include "device/device.hpp"
#include "parallel/communicator.hpp"

namespace squall {

// It needs no peer access between GPUs, no CUDA IPC and no CUDA-aware MPI.
class SharedWindow {
 public:
  // Gives this rank a segment of `bytes`, and waits until `fill` has run on every rank's. All the
  // ranks must be on one node. Collective, as is the destructor.
  SharedWindow(const Communicator& world, Device& device, std::size_t bytes,
               const std::function<void(std::span<std::byte>)>& fill = {});
  SharedWindow(const SharedWindow&) = delete;
  SharedWindow& operator=(const SharedWindow&) = delete;
  ~SharedWindow();

  template <class T>
  T* on_host(int rank) const {
    return reinterpret_cast<T*>(first_ + offsets_[rank]);
  }

  template <class T>
  T* on_device(int rank) const {
    return reinterpret_cast<T*>(static_cast<std::byte*>(mapping_.get()) + offsets_[rank]);
  }

 private:
  MPI_Win window_ = MPI_WIN_NULL;
  std::byte* first_ = nullptr;
  std::vector<std::size_t> offsets_;
  std::shared_ptr<void> mapping_;
};

}  // namespace squall
