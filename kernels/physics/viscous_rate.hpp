// How much the viscous terms shorten the time step, as an addition to the wave rate.
#pragma once

#include "kernels/physics/viscous_flux.hpp"

namespace squall {

struct ViscousRate {
  bool is_on;
  bool is_triangle;  // A triangle has a third direction.
  Viscosity<double> viscosity;
  double artificial;  // This is the maximum artificial viscosity.
  double penalty_speed;
  double weight;  // This weighs diffusion against waves, at the run's order.

  // The rows of g are the gradients of the reference coordinates.
  template <int Dim>
  SQUALL_INLINE double at(const State<double, Dim>& u, const Tensor<double, Dim>& g) const {
    if (!is_on) return 0;
    const SpecificGradients<double, Dim> s = specific_gradients<double, Dim>({u, {}});
    const double diffusivity =
        max(4.0 / 3, viscosity.conduction) * viscosity.at(s.energy) * s.volume + artificial;
    const Vec<double, Dim> third = (is_triangle ? 1.0 : 0.0) * (g.x + g.y);
    const double squares = sum_over_axes<Dim>([&](int i) { return dot(g[i], g[i]); });
    return penalty_speed * sum_over_axes<Dim>([&](int i) { return length(g[i]); }) +
           weight * diffusivity * (squares + dot(third, third));
  }
};

}  // namespace squall
