// What the CPU's fused kernel is told about its elements, and the scratch memory that it needs.
#pragma once

#include "kernels/fused/patch.hpp"

namespace squall {

template <class T>
struct SimdPlan {
  int element_faces;
  int n;  // flux points to a face
  int points;
  bool aligned;  // a quadrilateral's flux points are the ends of its lines of solution points
  PatchLimits limits;
  const T* operators;

  // The patch's positions, in whole packs. Traces are [pack][flux point][variable][lane].
  SQUALL_INLINE int position_packs(int lanes) const {
    return (limits.positions(element_faces) + lanes - 1) / lanes;
  }

  // The traces of the input and of the output; for one pack the common fluxes, two fluxes at each
  // solution point, their divergence and the metric terms; and a link for each position.
  SQUALL_INLINE int scratch_values(int lanes) const {
    const int states = 2 * position_packs(lanes) * n + element_faces * n + 3 * points;
    return lanes * (variable_count * states + metric_components * points + position_packs(lanes));
  }
};

// Takes a patch through a stage, and meanwhile fetches the one that is likely to come next.
template <class T>
using SimdStage = void (*)(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch,
                           int next, T* scratch);

}  // namespace squall
