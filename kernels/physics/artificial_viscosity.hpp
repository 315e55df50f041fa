// The artificial viscosity of Persson and Peraire, constant in each element.
#pragma once

#include "kernels/physics/viscous_flux.hpp"

namespace squall {

struct ArtificialViscosity {
  double max_viscosity;
  double threshold;  // log10(s0/order^4)
  double width;      // kappa

  // Returns the viscosity, given the sums of squares of the density's highest modes and of all.
  SQUALL_INLINE double of(double highest, double all) const {
    constexpr double half_pi = 1.5707963267948966;
    const double excess = log10((1e-15 + highest) / all) - threshold;
    if (excess < -width) return 0;
    return excess >= width ? max_viscosity
                           : 0.5 * max_viscosity * (1 + sin(half_pi * excess / width));
  }
};

template <class T, int Dim>
SQUALL_INLINE State<T, Dim> artificial_flux(T viscosity,
                                            const Gradient<State<T, Dim>, Dim>& gradient,
                                            const Vec<T, Dim>& n) {
  return -viscosity * dot(n, gradient);
}

}  // namespace squall
