// What a Runge-Kutta stage needs on either kernel path.
#pragma once

#include "kernels/filter/arguments.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/runge_kutta.hpp"
#include "kernels/slots.hpp"

namespace squall {

template <class T>
struct StageArguments {
  Gas<T> gas;
  RiemannSettings riemann;
  StageRegisters<T> registers;
  SlotSet<T> inbox;
  Outbox<T> outbox;
  FilterArguments<T> filter;

  // The least entropy of an element and of what lies across a face, given its entry of `across`. A
  // stage without an update has only the bound that was stored for it.
  SQUALL_INLINE T entropy_bound(Index element, int across) const {
    const T own = filter.minima[element];
    if (registers.update == Update::none) return own;
    return min(own, filter.entropy_across(across, gas, inbox, outbox.boundary_faces));
  }

  SQUALL_INLINE T entropy_bound(Index element) const {
    T bound(greatest_entropy);
    for (int face = 0; face < 4; ++face) {
      bound = min(bound, entropy_bound(element, filter.across[4 * element + face]));
    }
    return bound;
  }
};

}  // namespace squall
