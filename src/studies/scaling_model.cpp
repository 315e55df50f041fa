#include "studies/scaling_model.hpp"

#include <algorithm>

namespace squall {
namespace {

// The times are microseconds per stage on `elements` order 3 quadrilaterals, in double precision on
// an H100, alone and with a halo through pinned memory; see "The halo" in docs/performance.md.
struct Measurement {
  double elements;
  double alone;
  double with_halo;
};

constexpr std::array<Measurement, 7> measurements{{{1024, 3.9, 19.3},
                                                   {4096, 4.2, 23.3},
                                                   {16384, 9.2, 27.7},
                                                   {65536, 42.2, 53.9},
                                                   {262144, 166.8, 171.1},
                                                   {1048576, 659.9, 677.2},
                                                   {4194304, 2634.3, 2649.9}}};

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
