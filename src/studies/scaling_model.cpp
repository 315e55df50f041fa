#include "studies/scaling_model.hpp"

#include <algorithm>

namespace squall {
namespace {

// The times are microseconds per stage on `elements` order 3 quadrilaterals, in double precision;
// see "The halo" in docs/performance.md.
struct Measurement {
  double elements;
  double alone;
  double direct;
  double standard;
};

using Measurements = std::array<Measurement, 5>;

constexpr Measurements inviscid{{{1024, 3.6, 5.7, 16.3},
                                 {4096, 4.0, 6.4, 19.3},
                                 {16384, 8.3, 11.1, 23.2},
                                 {65536, 33.4, 35.3, 41.2},
                                 {262144, 130.4, 134.4, 134.1}}};

constexpr Measurements viscous{{{1024, 9.5, 13.8, 35.0},
                                {4096, 10.9, 15.9, 40.1},
                                {16384, 21.1, 26.2, 47.3},
                                {65536, 81.5, 83.1, 90.3},
                                {262144, 299.0, 304.5, 312.2}}};

}  // namespace

// A stage is bound by memory traffic, so cases of as many bytes take as long.
ScalingModel::ScalingModel(Index degrees_of_freedom, const Settings& settings, int direct_gpus)
    : size_(static_cast<double>(degrees_of_freedom) * value_bytes(settings.precision) /
            (64 * sizeof(double))),
      is_viscous_(settings.physics.viscous.has_value()),
      direct_gpus_(direct_gpus) {}

// A part beyond the table hides its halo as well as the largest in it does.
double ScalingModel::stage_seconds(int gpus) const {
  const Measurements& table = is_viscous_ ? viscous : inviscid;
  const auto with_halo = gpus <= direct_gpus_ ? &Measurement::direct : &Measurement::standard;
  const auto time = gpus > 1 ? with_halo : &Measurement::alone;
  const double size = std::max(size_ / gpus, table.front().elements);
  const auto* const above = std::find_if(table.begin() + 1, table.end(),
                                         [&](const Measurement& m) { return m.elements >= size; });
  const auto* const below = above - 1;
  if (above == table.end()) return 1e-6 * (below->*time) * size / below->elements;
  return 1e-6 * std::lerp(below->*time, above->*time,
                          (size - below->elements) / (above->elements - below->elements));
}

int ScalingModel::useful_gpus() const {
  int gpus = 1;
  while (efficiency(gpus + 1) >= useful_efficiency) ++gpus;
  return gpus;
}

}  // namespace squall
