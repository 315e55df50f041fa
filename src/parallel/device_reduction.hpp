// Sums and maxima of series of terms that lie on the ranks' devices.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "kernels/clock.hpp"
#include "kernels/reproducible_sum.hpp"
#include "parallel/job.hpp"

namespace squall {

// Adds up the ranks' reproducible sums, entry by entry. Collective.
std::vector<ReproducibleSum> over_ranks(const Communicator& world,
                                        const std::vector<ReproducibleSum>& own);

class DeviceReduction {
 public:
  // Allocates `series` series, of which this rank has `count` terms each. The terms start as zeros.
  DeviceReduction(const Job& job, int series, Index count);

  double* terms() const { return terms_.data(); }

  // Returns the terms of a moment, if each row has `series` series.
  RowPointer row(const Moment& moment, int series) const {
    return {terms(), {series * count_, moment}};
  }

  // Reduces the first `series` series over all the ranks, and waits for the device. Collective.
  std::vector<ReproducibleSum> collect(int series) const;
  ReproducibleSum collect() const { return collect(1).front(); }

 private:
  const Job& job_;
  Index count_;
  std::vector<Index> partial_sums_;  // Each pass leaves this many partial sums per series.
  Buffer<double> terms_;
  std::vector<Buffer<ReproducibleSum>> passes_;  // The host reads the last pass's sums.
  Pointwise<SumItems<double>> first_pass_;
  Pointwise<SumItems<ReproducibleSum>> later_pass_;
};

}  // namespace squall
