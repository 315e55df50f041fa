// Norms of series of terms that lie on the ranks' devices.
#pragma once

#include "kernels/analysis/terms.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

class Norms {
 public:
  // There is room for so many series, of which this rank has `count` terms each.
  Norms(const Job& job, Norm norm, int series, Index count);

  const Norm& norm() const { return norm_; }
  double* terms(int series) const { return reduction_.terms(series); }

  // Uses up the terms of the first so many series. Collective, and waits for the device.
  std::vector<double> collect(int series) const;

 private:
  Norm norm_;
  Index count_;
  DeviceReduction reduction_;
  Buffer<double> maxima_;
  std::optional<Pointwise<RaiseTerms>> raise_;
};

}  // namespace squall
