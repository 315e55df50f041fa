// The local discontinuous Galerkin coupling of viscous terms across faces.
//
// The common viscous flux is the sum of a *share* from each side, which that side can work out
// alone once it has its gradient. A boundary's whole viscous flux counts as the share of its right.
#pragma once

#include "kernels/physics/boundary/no_slip_wall.hpp"
#include "kernels/physics/face.hpp"
#include "kernels/physics/viscous_flux.hpp"

namespace squall {

template <class T>
struct Ldg {
  T left_weight;   // of the left side's viscous flux: 1/2 + beta
  T right_weight;  // 1/2 - beta
  T tau;

  // On a boundary, `right` is the ghost state.
  template <class Mask>
  SQUALL_INLINE State<T> common_solution(const Gas<T>& gas, const State<T>& left,
                                         const State<T>& right,
                                         const FaceTraits<Mask>& face) const {
    const State<T> common =
        select(face.is_boundary, right, madd(left_weight, right, right_weight * left));
    return face.any_no_slip ? select(face.is_no_slip, wall_state(gas, left, right), common)
                            : common;
  }

  template <class Mask>
  SQUALL_INLINE State<T> penalty(const State<T>& left, const State<T>& right, const Vec2<T>& normal,
                                 const FaceTraits<Mask>& face) const {
    return select(face.is_wall, T(0), tau * positive_sqrt(dot(normal, normal))) * (left - right);
  }

  template <class To>
  SQUALL_INLINE Ldg<To> as() const {
    return {To(left_weight), To(right_weight), To(tau)};
  }
};

// Where a boundary's viscous flux is taken: at the common solution, with a gradient that follows
// from the interior one. `n` is the outward unit normal.
template <class T>
SQUALL_INLINE StateAndGradient<T> boundary_flow(BoundaryType type, const State<T>& common,
                                                const Gradient<State<T>>& inside,
                                                const Vec2<T>& n) {
  using enum BoundaryType;
  if (type == adiabatic_wall) return insulated<T>({common, inside}, n);
  const bool keeps_gradient =
      type == isothermal_wall || type == supersonic_outflow || type == total_inflow;
  return {common, keeps_gradient ? inside : Gradient<State<T>>{}};
}

}  // namespace squall
