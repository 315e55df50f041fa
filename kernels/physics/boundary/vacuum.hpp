// Keeps the arithmetic of boundaries finite near vacuum.
#pragma once

#include "kernels/physics/gas.hpp"

namespace squall {

// The square of `tiny` is still a normal number.
template <class T>
constexpr T tiny = sizeof(T) == 4 ? T(1e-18) : T(1e-150);

// Raises a density or pressure that is not positive, or a pressure that would be lost in the
// round-off of the kinetic energy. Any other state, and NaN, is left as it is.
template <class T, int Dim>
SQUALL_INLINE Primitive<T, Dim> clip_to_positive(const Primitive<T, Dim>& w) {
  const T density = select(w.density < tiny<T>, tiny<T>, w.density);
  const T min_pressure = max(tiny<T>, 4 * round_off<T> * density * dot(w.velocity, w.velocity));
  return {density, w.velocity, select(w.pressure < min_pressure, min_pressure, w.pressure)};
}

}  // namespace squall
