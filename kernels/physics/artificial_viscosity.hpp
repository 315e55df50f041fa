// The artificial viscosity of Persson and Peraire, constant in each element.
#pragma once

#include "kernels/physics/viscous_flux.hpp"

namespace squall {

// Holds the sums of the squares of the density's modes: those of the highest degree, and all.
template <class T>
struct ModeSquares {
  T highest = T(0);
  T all = T(0);

  SQUALL_INLINE void add(const T& mode, bool is_highest) {
    all = madd(mode, mode, all);
    if (is_highest) highest = madd(mode, mode, highest);
  }
};

struct ArtificialViscosity {
  double max_viscosity;
  double threshold;  // log10(s0/order^4)
  double width;      // kappa

  template <class T>
  SQUALL_INLINE T of(const ModeSquares<T>& squares) const {
    constexpr double half_pi = 1.5707963267948966;
    const double excess = log10((1e-15 + squares.highest) / squares.all) - threshold;
    if (excess < -width) return 0;
    return static_cast<T>(excess >= width
                              ? max_viscosity
                              : 0.5 * max_viscosity * (1 + sin(half_pi * excess / width)));
  }
};

// A diffusive flux is the viscous flux, plus -epsilon grad u if there is artificial viscosity.
template <class T, int Dim = 2>
struct DiffusiveFlux {
  ViscousFlux<T, Dim> viscous;
  bool has_artificial;
  T epsilon;
  Gradient<State<T, Dim>, Dim> gradient;

  SQUALL_INLINE State<T, Dim> along(const Vec<T, Dim>& n) const {
    return with_artificial(viscous.along(n), n);
  }

  SQUALL_INLINE State<T, Dim> added_to(const State<T, Dim>& flux, const Vec<T, Dim>& n) const {
    return with_artificial(viscous.added_to(flux, n), n);
  }

  SQUALL_INLINE State<T, Dim> with_artificial(const State<T, Dim>& flux,
                                              const Vec<T, Dim>& n) const {
    return has_artificial ? madd(-epsilon, dot(n, gradient), flux) : flux;
  }
};

template <class T>
struct Diffusion {
  Viscosity<T> viscosity;
  bool has_artificial;

  // `*epsilon` is the element's artificial viscosity, and is read only if there is any.
  template <int Dim = 2>
  SQUALL_INLINE DiffusiveFlux<T, Dim> flux(const StateAndGradient<T, Dim>& flow,
                                           const T* epsilon) const {
    return {viscosity.flux(flow), has_artificial, has_artificial ? *epsilon : T(0), flow.gradient};
  }

  template <class To>
  SQUALL_INLINE Diffusion<To> as() const {
    return {viscosity.template as<To>(), has_artificial};
  }
};

}  // namespace squall
