// The arguments of a Runge-Kutta stage, on either kernel path.
#pragma once

#include "kernels/filter/arguments.hpp"
#include "kernels/physics/artificial_viscosity.hpp"
#include "kernels/physics/ldg.hpp"
#include "kernels/runge_kutta.hpp"
#include "kernels/slots.hpp"

namespace squall {

// A viscous stage takes two passes, the second of which works out the gradient again.
enum class ViscousPass : int {
  none,
  one_sided,  // The pass publishes the perimeter's one-sided fluxes, and changes nothing else.
  fluxes,     // The pass is the stage itself.
  gradients,  // The pass leaves the gradient in registers, for plugins.
};

template <class T>
struct ViscousArguments {
  ViscousPass pass;
  Diffusion<T> diffusion;
  Ldg<T> ldg;
  SlotSet<T> one_sided_fluxes;  // See BlockLayout for the numbers of these slots.
  ArtificialViscosity artificial;
  Vec3<T*> gradient = {};  // These are the registers of the derivatives along x, y and z.

  SQUALL_INLINE bool is_gradient_pass() const {
    return pass == ViscousPass::one_sided || pass == ViscousPass::gradients;
  }
};

template <class T>
struct StageArguments {
  Gas<T> gas;
  RiemannSettings riemann;
  StageRegisters<T> registers;
  SlotSet<T> inbox;
  Outbox<T> outbox;
  FilterArguments<T> filter;
  ViscousArguments<T> viscous;

  template <int Dim>
  SQUALL_INLINE StateAndGradient<T, Dim> boundary_side(int slot, int point,
                                                       const State<T, Dim>& common,
                                                       const Gradient<State<T, Dim>, Dim>& inside,
                                                       const T* epsilon) const {
    const BoundaryPoint<T>& boundary = outbox.boundary_points[Index{slot} * inbox.points + point];
    const Vec<T, Dim> normal = vec_cast<T, Dim>(boundary.normal);
    if (has_boundary<BoundaryType::slip_wall> && boundary.type == BoundaryType::slip_wall &&
        !viscous.ldg.has_free_walls) {
      return slip_wall_resistance(gas, viscous.diffusion, epsilon, common, normal,
                                  boundary.trace_constant);
    }
    return boundary_state_and_gradient(boundary.type, common, inside, normal);
  }

  // Returns the one-sided flux that an element publishes to `slot`. `common()` gives the common
  // solution, which only a boundary needs.
  template <int Dim, class Common>
  SQUALL_INLINE State<T, Dim> one_sided_flux(StateAndGradient<T, Dim> flow, const T* epsilon,
                                             const Vec<T, Dim>& normal, bool is_left, FaceKind kind,
                                             int slot, int point, const Common& common) const {
    T weight = viscous.ldg.weight(is_left);
    if (kind != FaceKind::interior) {
      flow = boundary_side<Dim>(slot, point, common(), flow.gradient, epsilon);
      weight = 1;
    }
    return viscous.diffusion.flux(flow, epsilon).along(weight * normal);
  }

  // Returns the minimum entropy on the far side of a face, given its entry of `across`. A stage
  // without an update has no input slots, and keeps to the bound that was stored for it.
  template <int Dim = 2>
  SQUALL_INLINE T entropy_across(int entry) const {
    T minimum(max_entropy);
    if (registers.update == Update::none) return minimum;
    if (entry >= 0 || ~entry >= outbox.boundary_faces)
      return entry >= 0 ? filter.minima[entry] : inbox.template entropy<Dim>(~entry);
    SQUALL_UNROLL_BY(1)
    for (int point = 0; point < inbox.points; ++point) {
      const State<T, Dim> ghost = inbox.template load<Dim>(~entry, point);
      minimum = min(minimum, FilteredValues<T>::of(gas, ghost).entropy);
    }
    return minimum;
  }

  template <int Dim = 2>
  SQUALL_INLINE T entropy_bound(Index element) const {
    T bound = filter.minima[element];
    for (int face = 0; face < 2 * Dim; ++face)
      bound = min(bound, entropy_across<Dim>(filter.across[2 * Dim * element + face]));
    return bound;
  }
};

}  // namespace squall
