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

  // Traces are stored [variable][flux point of a face][position]. An odd number of cache lines to
  // a row spreads the rows over the cache.
  SQUALL_INLINE int trace_stride() const {
    constexpr int line = 64 / sizeof(T);
    return (limits.positions(element_faces) / line + 1) / 2 * 2 * line + line;
  }
  SQUALL_INLINE int trace_values() const { return variable_count * n * trace_stride(); }

  // For each point of a pack: two fluxes and their divergence.
  SQUALL_INLINE int scratch_values(int lanes) const {
    return trace_values() + 3 * variable_count * points * lanes;
  }
};

// Takes a patch through a stage, and meanwhile fetches the one that is likely to come next.
template <class T>
using SimdStage = void (*)(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch,
                           int next, T* scratch);

}  // namespace squall
