// Where a GPU thread block keeps a patch of each shape, and how much shared memory that takes.
#pragma once

#include "kernels/metric.hpp"
#include "kernels/patch/limits.hpp"
#include "kernels/patch/operators.hpp"
#include "kernels/physics/state.hpp"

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
  return variable_count * limits.perimeter * n;
}

constexpr int filter_shared_values(int elements, int workers_per_element) {
  return 2 * workers_per_element * elements;
}

struct QuadBlockLayout {
  int n;
  PatchLimits limits;

  constexpr int workers_per_element() const { return n; }
  constexpr int threads() const { return limits.elements * workers_per_element(); }
  constexpr int element_stride() const { return n; }

  // The offsets of the point xi + n eta within a patch let adjacent threads read adjacent values.
  constexpr int state(int variable, int point) const {
    return (variable * n + point % n) * threads() + point / n;
  }
  constexpr int metric(int component, int point) const {
    const bool by_column = component == eta_x || component == eta_y;
    return state(component, by_column ? point / n + n * (point % n) : point);
  }

  constexpr int field_values() const { return variable_count * n * (threads() + 1); }

  constexpr int shared_bytes(int value_bytes, bool filtered, bool viscous) const {
    return value_bytes *
           (field_values() + variable_count * n * trace_stride(limits, 4, n, value_bytes) +
            (viscous ? 2 * field_values() + outer_flux_values(limits, n) : 0) +
            (filtered ? filter_shared_values(limits.elements, workers_per_element()) : 0));
  }

  constexpr int gradient_pass_shared_bytes(int value_bytes) const {
    return shared_bytes(value_bytes, false, false) + value_bytes * field_values();
  }
};

struct TriBlockLayout {
  int n;
  PatchLimits limits;

  constexpr int points() const { return TriOperators{n}.points(); }
  constexpr int workers_per_element() const { return variable_count; }
  constexpr int threads() const { return limits.elements * workers_per_element(); }
  static constexpr int element_stride() { return 1; }

  // The offsets within a patch let adjacent threads read adjacent values.
  constexpr int state(int variable, int point) const {
    return point * threads() + variable * limits.elements;
  }
  constexpr int metric(int component, int point) const {
    return (component * points() + point) * limits.elements;
  }

  // A component of the gradient has a row for each solution point, and later for each flux point.
  constexpr int gradient_rows() const { return points() > 3 * n ? points() : 3 * n; }
  constexpr int gradient_stride(int value_bytes) const {
    return conflict_free_stride(threads(), n, value_bytes);
  }

  constexpr int shared_bytes(int value_bytes, bool filtered, bool viscous) const {
    const int field = points() * threads();
    const int gradient = 2 * gradient_rows() * gradient_stride(value_bytes);
    return value_bytes *
           (2 * field + variable_count * n * trace_stride(limits, 3, n, value_bytes) +
            (viscous ? gradient + outer_flux_values(limits, n) : 0) +
            (filtered ? filter_shared_values(limits.elements, workers_per_element()) : 0));
  }

  constexpr int gradient_pass_shared_bytes(int value_bytes) const {
    return shared_bytes(value_bytes, false, true);
  }
};

}  // namespace squall
