// Estimates how well a case would use several GPUs, from times that were measured on one.
#pragma once

#include "settings/settings.hpp"

namespace squall {

inline constexpr double useful_efficiency = 0.8;

// Few nodes have more GPUs than this, and only the GPUs of one node can use mpi-type = direct.
inline constexpr int gpus_in_a_node = 8;

class ScalingModel {
 public:
  // Up to `direct_gpus` exchange their halos directly, and more go through MPI.
  ScalingModel(Index degrees_of_freedom, const Settings& settings, int direct_gpus);

  double stage_seconds(int gpus) const;
  double efficiency(int gpus) const { return stage_seconds(1) / (gpus * stage_seconds(gpus)); }

  // Returns the maximum number of GPUs that reach `useful_efficiency`.
  int useful_gpus() const;

 private:
  double size_;  // The size is in order 3 elements of double precision, as measured.
  bool is_solid_;
  bool is_viscous_;
  int direct_gpus_;
};

}  // namespace squall
