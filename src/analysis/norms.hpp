// Norms of series of terms that lie on the ranks' devices.
#pragma once

#include "kernels/analysis/terms.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

class Norms {
 public:
  // Reserves room for `series` series, each of which has `count` terms on this rank.
  Norms(const Job& job, Norm norm, int series, Index count);

  const Norm& norm() const { return norm_; }
  RowPointer row(const Moment& moment, int series) const { return reduction_.row(moment, series); }

  // Returns the first `series` norms, using up their terms, and waits for the device. Collective.
  std::vector<double> collect(int series) const;

 private:
  Norm norm_;
  Index count_;
  DeviceReduction reduction_;
  Buffer<double> maxima_;
  std::optional<Pointwise<RaiseTerms>> raise_;
};

}  // namespace squall
