// The host's cores as a device. Work is done, on OpenMP threads, by the time each call returns.
#pragma once

#include "device/cpu/instruction_set.hpp"
#include "device/cpu/thread_governor.hpp"
#include "device/device.hpp"

namespace squall {

class CpuDevice : public Device {
 public:
  // The ranks of a node have equal parts of its memory.
  explicit CpuDevice(int ranks_on_node = 1);

  void release(void* address, Memory memory) noexcept override;
  std::shared_ptr<void> map(void* pages, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;

  std::unique_ptr<Kernel> build(const PointwiseSpec& spec) override;
  std::unique_ptr<Kernel> build(const PatchKernelSpec& spec) override;
  std::unique_ptr<Kernel> build(const Program& field, Precision precision) override;
  std::optional<PatchFormat> patch_format(const PatchRequest& request) const override;

  void multiply(const Product& product) override;
  void invert(const Blocks& blocks, void* scratch) override;

  std::function<void()> record(const std::function<void()>& work) override { return work; }
  std::unique_ptr<Event> make_event() override;
  void synchronize(Queue /*queue*/) override {}
  bool is_asynchronous() const override { return false; }
  void attach_thread() const override {}

 private:
  void* obtain(std::size_t bytes, Memory memory) override;

  InstructionSet instructions_ = chosen_instruction_set();
  ThreadGovernor governor_;
};

}  // namespace squall
