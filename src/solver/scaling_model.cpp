#include "solver/scaling_model.hpp"

#include <algorithm>

namespace squall {
namespace {

// Microseconds for a stage of so many order 3 quadrilaterals in double precision on an H100, alone
// and with a halo through pinned memory; see "The halo" in docs/performance.md.
struct Measurement {
  double elements;
  double alone;
  double with_halo;
};

constexpr std::array<Measurement, 7> measurements{{{1024, 3.7, 16.9},
                                                   {4096, 4.2, 21.9},
                                                   {16384, 9.2, 23.5},
                                                   {65536, 41.9, 50.3},
                                                   {262144, 165.9, 169.7},
                                                   {1048576, 657.9, 670.4},
                                                   {4194304, 2621.4, 2636.9}}};

}  // namespace

// A stage is bound by memory traffic, so cases of as many bytes take as long.
ScalingModel::ScalingModel(Index degrees_of_freedom, Precision precision)
    : size_(static_cast<double>(degrees_of_freedom) * value_bytes(precision) /
            (64 * sizeof(double))) {}

double ScalingModel::stage_seconds(int gpus) const {
  const double size = std::max(size_ / gpus, measurements.front().elements);
  const auto* const above = std::find_if(measurements.begin() + 1, measurements.end() - 1,
                                         [&](const Measurement& m) { return m.elements >= size; });
  const auto* const below = above - 1;
  const auto time = gpus > 1 ? &Measurement::with_halo : &Measurement::alone;
  return 1e-6 * std::lerp(below->*time, above->*time,
                          (size - below->elements) / (above->elements - below->elements));
}

int ScalingModel::useful_gpus() const {
  int gpus = 1;
  while (efficiency(gpus + 1) >= useful_efficiency) ++gpus;
  return gpus;
}

}  // namespace squall
