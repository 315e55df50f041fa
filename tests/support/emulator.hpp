// Runs the GPU's fused kernels on the host, one thread at a time.
//
// Threads go in a new random order at each phase, and shared memory starts full of NaNs, so a
// missing barrier or a read of something unwritten changes the result. Launches wait in queues
// and are recorded in graphs, as they are on a GPU.
#pragma once

#include "device/cpu/cpu_device.hpp"
#include "parallel/job.hpp"
#include "support/lazy_queues.hpp"

namespace squall::test {

// The emulator has fused kernels only for the forms that emulator.cpp lists.
class EmulatedGpu : public CpuDevice {
 public:
  std::unique_ptr<Kernel> build(const PointwiseSpec& spec) override;
  std::unique_ptr<Kernel> build(const PatchKernelSpec& spec) override;
  std::unique_ptr<Kernel> build(const Program& field, Precision precision) override;
  std::optional<PatchFormat> patch_format(const PatchRequest& request) const override;

  void release(void* address, Memory memory) noexcept override;  // NOLINT(*-exception-escape)
  void copy(void* to, const void* from, std::size_t bytes) override;
  void multiply(const Product& product) override;
  void invert(const Blocks& blocks, void* scratch) override;
  std::function<void()> record(const std::function<void()>& work) override;
  std::unique_ptr<Event> make_event() override { return std::make_unique<LazyEvent>(queues_); }
  void synchronize(Queue queue) override { queues_.run_to(queue, queues_.end(queue)); }
  bool is_asynchronous() const override { return true; }

  int replays() const { return replays_; }

 private:
  LazyQueues queues_;
  int replays_ = 0;
};

// Lets a job take any device for a GPU of its own.
inline GpuClaim claim_as_gpu(std::unique_ptr<Device> device, int rank = 0) {
  GpuClaim claim{.attempted = true, .device = std::move(device)};
  claim.placement.gpu_index = rank;
  claim.placement.gpu_uuid = std::to_string(rank);
  return claim;
}

}  // namespace squall::test
