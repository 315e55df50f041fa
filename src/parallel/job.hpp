// The ranks of a run, and the device that each one drives.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/binding.hpp"
#include "parallel/halo/exchange.hpp"
#include "parallel/halo/rank_watch.hpp"
#include "parallel/placement.hpp"
#include "squall/squall.hpp"

namespace squall {

struct DeviceSettings {
  Backend backend = Backend::automatic;
  DeviceId id;
  MpiType mpi_type = MpiType::automatic;
  bool has_own_halo = false;  // Even a lone rank will exchange a halo.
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
  Transport transport() const {
    return {world_, *device_, mpi_type_, watch_ ? watch_->gives_up() : nullptr};
  }

  // Says why `auto` has not taken `direct` for a halo between GPUs. Otherwise it is empty.
  const std::string& why_not_direct() const { return why_not_direct_; }

 private:
  void choose_transport(const DeviceSettings& settings);

  const Communicator& world_;
  std::unique_ptr<Device> device_;
  std::vector<RankPlacement> placements_;
  CudaAwareness awareness_;
  MpiType mpi_type_ = MpiType::standard;
  std::string why_not_direct_;
  std::unique_ptr<RankWatch> watch_;
};

}  // namespace squall
