// How much the viscous terms shorten the time step, as an addition to the wave rate.
#pragma once

#include "kernels/physics/viscous_flux.hpp"

namespace squall {

struct ViscousRate {
  bool is_on;
  bool is_triangle;  // which has a third direction
  Viscosity<double> viscosity;
  double artificial;  // the most that there can be
  double penalty_speed;
  double weight;  // of diffusion against waves, at this order

  SQUALL_INLINE double at(const State<double>& u, const Vec2<double>& grad_xi,
                          const Vec2<double>& grad_eta) const {
    if (!is_on) return 0;
    const SpecificGradients<double> s = specific_gradients<double>({u, {}});
    const double diffusivity =
        max(4.0 / 3, viscosity.conduction) * viscosity.at(s.energy) * s.volume + artificial;
    const Vec2<double> third = (is_triangle ? 1.0 : 0.0) * (grad_xi + grad_eta);
    return penalty_speed * (length(grad_xi) + length(grad_eta)) +
           weight * diffusivity *
               (dot(grad_xi, grad_xi) + dot(grad_eta, grad_eta) + dot(third, third));
  }
};

}  // namespace squall
