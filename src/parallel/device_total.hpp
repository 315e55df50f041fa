// The sum and the maximum of terms that kernels find on the ranks' devices, for a controller.
#pragma once

#include "device/buffer.hpp"
#include "kernels/control/total.hpp"
#include "parallel/job.hpp"

namespace squall {

// A lone rank, and ranks with a direct transport, take the total without the host.
class DeviceTotal {
 public:
  explicit DeviceTotal(const Job& job)
      : job_(job), accumulator_(job.device(), 1), rounds_(job.device(), 1) {}

  // Must precede `total`, and does nothing a second time. Collective.
  void connect();

  // Kernels add this rank's terms here.
  Accumulator* accumulator() const { return accumulator_.data(); }

  // Returns the total for the next kernel to take. Collective.
  Total total() const;

  // Takes the total on the host, and waits for the device. Collective.
  ReproducibleSum take() const;

  // Drops this rank's terms, and waits for the device.
  void clear() const { accumulator_.upload(std::vector<Accumulator>(1)); }

 private:
  ReproducibleSum read() const;

  const Job& job_;
  Buffer<Accumulator> accumulator_;
  Buffer<unsigned> rounds_;
  std::unique_ptr<SharedWindow> notices_;
};

}  // namespace squall
