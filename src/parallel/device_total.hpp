// The sum and the maximum of terms that lie on the ranks' devices, for a controller's kernel.
#pragma once

#include "device/buffer.hpp"
#include "kernels/control/total.hpp"
#include "parallel/job.hpp"

namespace squall {

// A lone rank, and ranks with a direct transport, take the total without the host.
class DeviceTotal {
 public:
  // This rank has `count` terms, which start as zeros.
  DeviceTotal(const Job& job, Index count);

  // Must precede `total`, and does nothing a second time. Collective.
  void connect();

  double* terms() const { return terms_.data(); }

  // Queues the sums of this rank's terms.
  void add_up() const;

  // Returns the total of those sums for the next kernel to take. Collective.
  Total total() const;

  // Returns that total on the host, and waits for the device. Collective.
  ReproducibleSum collect() const;

 private:
  const Job& job_;
  Index count_;
  Index warps_;
  Buffer<double> terms_;
  Buffer<ReproducibleSum> partial_sums_;
  Buffer<unsigned> rounds_;
  Pointwise<SumByWarps> add_;
  std::optional<SharedWindow> notices_;
};

}  // namespace squall
