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

constexpr Measurements inviscid{{{1024, 3.7, 5.9, 18.2},
                                 {4096, 4.2, 6.9, 21.7},
                                 {16384, 9.0, 12.3, 26.4},
                                 {65536, 41.9, 44.0, 51.0},
                                 {262144, 166.3, 171.7, 169.4}}};

constexpr Measurements viscous{{{1024, 9.7, 14.3, 37.8},
                                {4096, 11.2, 16.7, 43.9},
                                {16384, 21.8, 27.6, 54.3},
                                {65536, 87.4, 89.9, 98.2},
                                {262144, 319.9, 327.2, 336.6}}};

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
