// Sums and maxima of series of terms that lie on the ranks' devices.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "kernels/analysis/reproducible_sum.hpp"
#include "parallel/job.hpp"

namespace squall {

// Adds each of a rank's tallies to its like on every other rank. Collective.
std::vector<ReproducibleSum> over_ranks(const Communicator& world,
                                        const std::vector<ReproducibleSum>& own);

class DeviceReduction {
 public:
  // Room for so many series, of which this rank has `count` terms each. They start as zeros.
  DeviceReduction(const Job& job, int series, Index count);

  double* terms(int series = 0) const { return terms_.data() + series * count_; }

  // The first so many series, over all the ranks. Collective, and waits for the device.
  std::vector<ReproducibleSum> collect(int series) const;
  ReproducibleSum collect() const { return collect(1).front(); }

 private:
  const Job& job_;
  Index count_;
  std::vector<Index> parts_;  // of a series, after each pass
  Buffer<double> terms_;
  std::vector<Buffer<ReproducibleSum>> passes_;  // the host reads the last
  Pointwise<SumItems<double>> first_pass_;
  Pointwise<SumItems<ReproducibleSum>> later_pass_;
};

}  // namespace squall
