// Where a GPU thread block keeps a patch under each policy, and how much shared memory that takes.
#pragma once

#include "kernels/fused_gpu/dense/products.hpp"
#include "kernels/metric.hpp"
#include "kernels/patch/limits.hpp"

namespace squall {

// Returns the shortest row length, from `min_stride` up, with the fewest shared-memory bank
// conflicts for threads that take `rows` consecutive rows of one column, then of the next.
constexpr int conflict_free_stride(int min_stride, int rows, int value_bytes) {
  const int banks = 128 / value_bytes;
  int best = min_stride;
  int fewest = banks;
  for (int stride = min_stride; stride < min_stride + banks; ++stride) {
    unsigned used = 0;
    int conflicts = 0;
    for (int thread = 0; thread < banks; ++thread) {
      const unsigned bank = 1U << ((thread % rows * stride + thread / rows) % banks);
      conflicts += (used & bank) != 0 ? 1 : 0;
      used |= bank;
    }
    if (conflicts < fewest) {
      best = stride;
      fewest = conflicts;
    }
  }
  return best;
}

constexpr int trace_stride(PatchLimits limits, int element_faces, int n, int value_bytes) {
  return conflict_free_stride(limits.sides(element_faces), n, value_bytes);
}

constexpr int outer_flux_values(PatchLimits limits, int n) {
  return plane_variables * limits.perimeter * n;
}

constexpr int filter_shared_values(int elements, int workers_per_element) {
  return 2 * workers_per_element * elements;
}

struct LineLayout {
  int n;
  PatchLimits limits;

  constexpr int workers_per_element() const { return n; }
  constexpr int threads() const { return limits.elements * workers_per_element(); }

  // The offsets of the point xi + n eta within a patch let adjacent threads read adjacent values.
  constexpr int state(int element, int variable, int point) const {
    return (variable * n + point % n) * threads() + element * n + point / n;
  }
  constexpr int metric(int element, int component, int point) const {
    const bool by_column = component == eta_x || component == eta_y;
    return state(element, component, by_column ? point / n + n * (point % n) : point);
  }

  constexpr int field_values() const { return plane_variables * n * (threads() + 1); }

  constexpr int shared_bytes(int value_bytes, bool filtered, bool viscous) const {
    return value_bytes *
           (field_values() + plane_variables * n * trace_stride(limits, 4, n, value_bytes) +
            (viscous ? limits.elements + 2 * field_values() + outer_flux_values(limits, n) : 0) +
            (filtered ? filter_shared_values(limits.elements, workers_per_element()) : 0));
  }

  constexpr int gradient_pass_shared_bytes(int value_bytes) const {
    return shared_bytes(value_bytes, false, false) +
           value_bytes * (limits.elements + field_values());
  }
};

struct DenseLayout {
  static constexpr int warp_elements = 32 / dense_threads;

  ElementForm form;
  PatchLimits limits;

  static constexpr int workers_per_element() { return dense_threads; }
  constexpr int threads() const { return limits.elements * workers_per_element(); }

  // Values lie as [warp][component][point][element], so a warp reads 32 adjacent ones in a round.
  constexpr int state(int element, int variable, int point) const {
    return offset(element, plane_variables, variable, point);
  }
  constexpr int metric(int element, int component, int point) const {
    return offset(element, metric_components, component, point);
  }

  constexpr int field_values(int points) const {
    return plane_variables * rounds_for(points) * threads();
  }

  constexpr int shared_bytes(int value_bytes, bool filtered, bool viscous) const {
    const int n = form.face_points;
    return value_bytes *
           (field_values(form.points()) +
            plane_variables * n * trace_stride(limits, form.faces, n, value_bytes) +
            (viscous ? limits.elements + 2 * field_values(form.flux_points()) +
                           outer_flux_values(limits, n)
                     : 0) +
            (filtered ? filter_shared_values(limits.elements, workers_per_element()) : 0));
  }

  // Says whether a field at the flux points fits in the place of the solution.
  constexpr bool has_room_for_traces() const {
    return field_values(form.flux_points()) <= field_values(form.points());
  }

  constexpr int gradient_pass_shared_bytes(int value_bytes) const {
    return shared_bytes(value_bytes, false, false) +
           value_bytes * (limits.elements +
                          (has_room_for_traces() ? 1 : 2) * field_values(form.flux_points()));
  }

 private:
  constexpr int offset(int element, int components, int component, int point) const {
    return ((element / warp_elements * components + component) * form.points() + point) *
               warp_elements +
           element % warp_elements;
  }
};

}  // namespace squall
