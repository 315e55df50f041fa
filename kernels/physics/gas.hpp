// The ideal gas law, p = (gamma - 1)(E - rho |v|^2/2).
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

template <class T>
struct Primitive {
  T density;
  Vec2<T> velocity;
  T pressure;
};

template <class Mask, class T>
SQUALL_INLINE Primitive<T> select(const Mask& mask, const Primitive<T>& a, const Primitive<T>& b) {
  return {select(mask, a.density, b.density), select(mask, a.velocity, b.velocity),
          select(mask, a.pressure, b.pressure)};
}

// From (rho, u, v, p).
template <class T>
SQUALL_INLINE Primitive<T> load_primitive(const T* values) {
  return {values[0], {values[1], values[2]}, values[3]};
}

template <class T>
SQUALL_INLINE T dynamic_pressure(T density, Vec2<T> velocity) {
  return T(0.5) * density * dot(velocity, velocity);
}

template <class T>
struct Gas {
  T gamma;

  SQUALL_INLINE Primitive<T> primitive(const State<T>& u) const {
    const Vec2<T> velocity = reciprocal(u.density()) * u.momentum();
    const T internal_energy = madd(T(-0.5), dot(velocity, u.momentum()), u.energy());
    return {u.density(), velocity, (gamma - T(1)) * internal_energy};
  }

  SQUALL_INLINE State<T> conserved(const Primitive<T>& w) const {
    const Vec2<T> momentum = w.density * w.velocity;
    const T energy = madd(T(0.5), dot(w.velocity, momentum), w.pressure / (gamma - T(1)));
    return make_state(w.density, momentum, energy);
  }

  SQUALL_INLINE T sound_speed(const Primitive<T>& w) const {
    return sqrt_ratio(gamma * w.pressure, w.density);
  }
};

}  // namespace squall
