// The ideal gas law, p = (gamma - 1)(E - rho |v|^2/2).
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

template <class T, int Dim = 2>
struct Primitive {
  T density;
  Vec<T, Dim> velocity;
  T pressure;
};

template <class Mask, class T, int Dim>
SQUALL_INLINE Primitive<T, Dim> select(const Mask& mask, const Primitive<T, Dim>& a,
                                       const Primitive<T, Dim>& b) {
  return {select(mask, a.density, b.density), select(mask, a.velocity, b.velocity),
          select(mask, a.pressure, b.pressure)};
}

// The values are in the order of a state's: density, velocity, pressure.
template <int Dim = 2, class T>
SQUALL_INLINE Primitive<T, Dim> load_primitive(const T* values) {
  const State<T, Dim> w = load_state<Dim>(values, 1);
  return {w.density(), w.momentum(), w.energy()};
}

template <class T, int Dim>
SQUALL_INLINE T dynamic_pressure(T density, Vec<T, Dim> velocity) {
  return T(0.5) * density * dot(velocity, velocity);
}

// Says whether the density and the internal energy are positive.
template <int Dim = 2>
SQUALL_INLINE bool is_physical(const State<double, Dim>& u) {
  return u.density() > 0 && 2 * u.density() * u.energy() > dot(u.momentum(), u.momentum());
}

// Returns rho, sqrt(rho E) and E. Relative to these, a sound wave changes all the variables alike,
// in any units.
template <int Dim = 2>
SQUALL_INLINE State<double, Dim> variable_sizes(const State<double, Dim>& u) {
  State<double, Dim> sizes = u;
  for (int k = 1; k <= Dim; ++k) sizes[k] = sqrt(u.density() * u.energy());
  return sizes;
}

template <class T>
struct Gas {
  T gamma;

  template <int Dim = 2>
  SQUALL_INLINE Primitive<T, Dim> primitive(const State<T, Dim>& u) const {
    const Vec<T, Dim> velocity = reciprocal(u.density()) * u.momentum();
    const T internal_energy = madd(T(-0.5), dot(velocity, u.momentum()), u.energy());
    return {u.density(), velocity, (gamma - T(1)) * internal_energy};
  }

  template <int Dim = 2>
  SQUALL_INLINE State<T, Dim> conserved(const Primitive<T, Dim>& w) const {
    const Vec<T, Dim> momentum = w.density * w.velocity;
    const T energy = madd(T(0.5), dot(w.velocity, momentum), w.pressure / (gamma - T(1)));
    return make_state(w.density, momentum, energy);
  }

  template <int Dim = 2>
  SQUALL_INLINE T sound_speed(const Primitive<T, Dim>& w) const {
    return sqrt_ratio(gamma * w.pressure, w.density);
  }
};

}  // namespace squall
