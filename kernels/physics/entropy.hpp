// The quantities that the entropy filter keeps above their floors.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

inline constexpr double greatest_entropy = 3e38;  // in either precision

template <class T>
struct Vitals {
  T density;
  T pressure;
  T entropy;  // p/rho^gamma

  SQUALL_INLINE static Vitals greatest() {
    return {T(greatest_entropy), T(greatest_entropy), T(greatest_entropy)};
  }

  SQUALL_INLINE static Vitals of(const Gas<T>& gas, const State<T>& u) {
    const Primitive<T> w = gas.primitive(u);
    const auto physical = w.density > T(0) && w.pressure > T(0);
    const T entropy = w.pressure * positive_pow(select(physical, w.density, T(1)), -gas.gamma);
    return {w.density, w.pressure, select(physical, entropy, T(greatest_entropy))};
  }

  SQUALL_INLINE void lower_to(const Vitals& other) {
    density = min(density, other.density);
    pressure = min(pressure, other.pressure);
    entropy = min(entropy, other.entropy);
  }

  SQUALL_INLINE auto is_below(const Vitals& floor) const {
    return floor.density > density || floor.pressure > pressure || floor.entropy > entropy;
  }
};

}  // namespace squall
