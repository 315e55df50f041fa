// The ranks of a run, and the device that each one drives.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/binding.hpp"
#include "parallel/communicator.hpp"
#include "parallel/cuda_awareness.hpp"
#include "parallel/placement.hpp"
#include "squall/squall.hpp"

namespace squall {

struct DeviceSettings {
  Backend backend = Backend::automatic;
  DeviceId id;
  MpiType mpi_type = MpiType::automatic;
};

DeviceSettings read_device_settings(Backend backend, Config& config);

// A claim is a rank's attempt to open a GPU. It sets either `device` or `placement.problem`.
struct GpuClaim {
  bool attempted = false;
  RankPlacement placement = {};
  std::unique_ptr<Device> device = {};
};

GpuClaim claim_gpu(const DeviceSettings& settings, int local_rank);

class Job {
 public:
  // `claim` was made before MPI started, if the launcher gave the local rank. Open MPI may quietly
  // stage through the host if the GPU's context is created after it starts.
  Job(const Communicator& world, const DeviceSettings& settings, GpuClaim claim);

  // Makes a job on a given device that is not a GPU.
  Job(const Communicator& world, std::unique_ptr<Device> device)
      : Job(world, {Backend::cpu, {}}, {}) {
    device_ = std::move(device);
  }

  const Communicator& world() const { return world_; }
  Device& device() const { return *device_; }
  const std::vector<RankPlacement>& placements() const { return placements_; }
  bool on_gpus() const { return placements_.front().has_gpu(); }

  CudaAwareness awareness() const { return awareness_; }
  MpiType mpi_type() const { return mpi_type_; }

  // Returns the kind of memory in which kernels leave what MPI sends.
  Memory halo_memory() const {
    return mpi_type_ == MpiType::cuda_aware ? Memory::device : Memory::pinned;
  }

 private:
  const Communicator& world_;
  std::unique_ptr<Device> device_;
  std::vector<RankPlacement> placements_;
  CudaAwareness awareness_;
  MpiType mpi_type_;
};

}  // namespace squall
