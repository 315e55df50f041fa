// What a Runge-Kutta stage needs on either kernel path.
#pragma once

#include "kernels/filter/arguments.hpp"
#include "kernels/physics/ldg.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/runge_kutta.hpp"
#include "kernels/slots.hpp"

namespace squall {

// A viscous stage takes two passes, the second of which works out the gradient again.
enum class ViscousPass : int {
  none,
  shares,     // publishes the perimeter's shares of the viscous flux, and changes nothing else
  fluxes,     // the stage itself
  gradients,  // for plugins: leaves d/dx in the register `output`, and d/dy in `extra`
};

template <class T>
struct ViscousArguments {
  ViscousPass pass;
  Viscosity<T> viscosity;
  Ldg<T> ldg;
  SlotSet<T> shares;  // numbered as the traces' are

  SQUALL_INLINE bool is_preliminary() const {
    return pass == ViscousPass::shares || pass == ViscousPass::gradients;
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

  SQUALL_INLINE Neighbourhood<T> flow_at_boundary(int slot, int point, const State<T>& common,
                                                  const Gradient<State<T>>& inside) const {
    const BoundaryPoint<T> boundary =
        outbox.boundary_points[Index{slot} * viscous.shares.width + point];
    return boundary_flow(boundary.type, common, inside, boundary.normal);
  }

  // The least entropy on the far side of a face, given its entry of `across`. A stage without an
  // update has no input slots, and keeps to the bound that was stored for it.
  SQUALL_INLINE T entropy_across(int entry) const {
    T least(greatest_entropy);
    if (registers.update == Update::none) return least;
    if (entry >= 0 || ~entry >= outbox.boundary_faces) {
      return entry >= 0 ? filter.minima[entry] : inbox.face(~entry)[inbox.width - 1][0];
    }
    SQUALL_UNROLL_BY(1)
    for (int point = 0; point < inbox.width - 1; ++point) {
      least = min(least, Vitals<T>::of(gas, inbox.face(~entry)[point]).entropy);
    }
    return least;
  }

  SQUALL_INLINE T entropy_bound(Index element) const {
    T bound = filter.minima[element];
    for (int face = 0; face < 4; ++face)
      bound = min(bound, entropy_across(filter.across[4 * element + face]));
    return bound;
  }
};

}  // namespace squall
