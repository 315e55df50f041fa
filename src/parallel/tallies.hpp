// Sums and maxima of series of terms that lie on the ranks' devices.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "kernels/analysis/tally.hpp"
#include "parallel/job.hpp"

namespace squall {

// Adds each of a rank's tallies to its like on every other rank. Collective.
std::vector<Tally> over_ranks(const Communicator& world, const std::vector<Tally>& own);

class Tallies {
 public:
  // Room for so many series, of which this rank has `count` terms each. They start as zeros.
  Tallies(const Job& job, int series, Index count);

  double* terms(int series = 0) const { return terms_.data() + series * count_; }

  // The first so many series, over all the ranks. Collective, and waits for the device.
  std::vector<Tally> collect(int series) const;
  Tally collect() const { return collect(1).front(); }

 private:
  const Job& job_;
  Index count_;
  std::vector<Index> parts_;  // of a series, after each pass
  Buffer<double> terms_;
  std::vector<Buffer<Tally>> passes_;  // the host reads the last
  Pointwise<TallyItems<double>> first_pass_;
  Pointwise<TallyItems<Tally>> later_pass_;
};

}  // namespace squall
