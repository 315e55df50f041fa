// Estimates how well a case would use several GPUs, from times that were measured on one.
#pragma once

#include "device/patch_kernel.hpp"

namespace squall {

inline constexpr double useful_efficiency = 0.8;

class ScalingModel {
 public:
  ScalingModel(Index degrees_of_freedom, Precision precision);

  double stage_seconds(int gpus) const;
  double efficiency(int gpus) const { return stage_seconds(1) / (gpus * stage_seconds(gpus)); }

  // Returns the maximum number of GPUs that reach `useful_efficiency`.
  int useful_gpus() const;

 private:
  double size_;  // The size is in order 3 quadrilaterals of double precision, as measured.
};

}  // namespace squall
