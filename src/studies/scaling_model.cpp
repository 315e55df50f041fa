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

constexpr Measurements inviscid_quadrilaterals{{{1024, 3.7, 5.9, 18.2},
                                                {4096, 4.2, 6.9, 21.7},
                                                {16384, 9.0, 12.3, 26.4},
                                                {65536, 41.9, 44.0, 51.0},
                                                {262144, 166.3, 171.7, 169.4}}};

constexpr Measurements viscous_quadrilaterals{{{1024, 9.7, 14.3, 37.8},
                                               {4096, 11.2, 16.7, 43.9},
                                               {16384, 21.8, 27.6, 54.3},
                                               {65536, 87.4, 89.9, 98.2},
                                               {262144, 319.9, 327.2, 336.6}}};

constexpr Measurements inviscid_hexahedra{{{216, 10.6, 15.9, 36.1},
                                           {1000, 11.1, 27.8, 73.3},
                                           {4096, 28.2, 67.5, 148.8},
                                           {13824, 80.5, 157.3, 312.4},
                                           {64000, 327.9, 536.8, 836.3}}};

constexpr Measurements viscous_hexahedra{{{216, 28.9, 38.6, 76.6},
                                          {1000, 30.5, 54.3, 126.2},
                                          {4096, 90.5, 129.5, 265.9},
                                          {13824, 200.6, 325.3, 567.2},
                                          {64000, 801.9, 1107.0, 1473.4}}};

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
