#include "studies/scaling_model.hpp"

#include <algorithm>
#include <cmath>

namespace squall {
namespace {

// The times are microseconds per stage on `elements` order 3 elements, in double precision; see
// "The halo" in docs/performance.md.
struct Measurement {
  double elements;
  double alone;
  double direct;
  double standard;
};

using Measurements = std::array<Measurement, 5>;

constexpr Measurements inviscid_quadrilaterals{{{1024, 3.6, 5.9, 17.6},
                                                {4096, 4.1, 6.8, 20.5},
                                                {16384, 9.0, 12.0, 25.1},
                                                {65536, 42.0, 44.0, 50.6},
                                                {262144, 166.6, 171.8, 169.6}}};

constexpr Measurements viscous_quadrilaterals{{{1024, 9.8, 14.4, 36.4},
                                               {4096, 11.4, 17.2, 42.5},
                                               {16384, 22.1, 28.6, 51.2},
                                               {65536, 88.2, 90.6, 96.2},
                                               {262144, 321.3, 333.3, 337.8}}};

constexpr Measurements inviscid_hexahedra{{{216, 10.5, 15.4, 32.9},
                                           {1000, 11.1, 27.0, 61.0},
                                           {4096, 27.9, 65.7, 125.9},
                                           {13824, 80.0, 153.7, 267.1},
                                           {64000, 322.7, 529.3, 665.2}}};

constexpr Measurements viscous_hexahedra{{{216, 28.8, 37.7, 65.0},
                                          {1000, 30.4, 53.7, 105.9},
                                          {4096, 90.6, 127.6, 231.9},
                                          {13824, 200.3, 323.6, 499.9},
                                          {64000, 797.2, 1099.9, 1250.3}}};

}  // namespace

// A stage is bound by memory traffic, so cases of as many bytes take as long.
ScalingModel::ScalingModel(Index degrees_of_freedom, const Settings& settings, int direct_gpus)
    : size_(static_cast<double>(degrees_of_freedom) * value_bytes(settings.precision) /
            sizeof(double) / (settings.dimensions == 3 ? 320 : 64)),
      is_solid_(settings.dimensions == 3),
      is_viscous_(settings.physics.viscous.has_value()),
      direct_gpus_(direct_gpus) {}

// Beyond the table, the cost of a halo grows as the surface of a part does.
double ScalingModel::stage_seconds(int gpus) const {
  const Measurements& table =
      is_solid_ ? (is_viscous_ ? viscous_hexahedra : inviscid_hexahedra)
                : (is_viscous_ ? viscous_quadrilaterals : inviscid_quadrilaterals);
  const auto with_halo = gpus <= direct_gpus_ ? &Measurement::direct : &Measurement::standard;
  const auto time = gpus > 1 ? with_halo : &Measurement::alone;
  const double size = std::max(size_ / gpus, table.front().elements);
  const auto* const above = std::find_if(table.begin() + 1, table.end(),
                                         [&](const Measurement& m) { return m.elements >= size; });
  const auto* const below = above - 1;
  if (above == table.end()) {
    const double scale = size / below->elements;
    const double surface = is_solid_ ? std::cbrt(scale * scale) : std::sqrt(scale);
    return 1e-6 * (below->alone * scale + (below->*time - below->alone) * surface);
  }
  return 1e-6 * std::lerp(below->*time, above->*time,
                          (size - below->elements) / (above->elements - below->elements));
}

int ScalingModel::useful_gpus() const {
  int gpus = 1;
  while (efficiency(gpus + 1) >= useful_efficiency) ++gpus;
  return gpus;
}

}  // namespace squall
