// Where a GPU thread block keeps a patch of triangles, and how it applies their dense operators.
#pragma once

#include "kernels/fused_gpu/block_filter.hpp"
#include "kernels/fused_gpu/block_viscous.hpp"
#include "kernels/patch/operators.hpp"

namespace squall {

struct TriBlockLayout {
  int n;
  PatchLimits limits;

  constexpr int points() const { return TriOperators{n}.points(); }
  constexpr int workers_per_element() const { return variable_count; }  // threads to an element
  constexpr int threads() const { return limits.elements * workers_per_element(); }
  static constexpr int element_stride() { return 1; }

  // Offsets within a patch, such that threads read side by side.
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

// With more flux points to a face, the operators outgrow the constant cache.
inline constexpr int max_cached_face_points = 4;

// sums[i] += the sum over `from` of coefficients[from * rows + i] input(from)
template <int N, int Rows, int Columns, class T, class Value, int Count, class Input>
SQUALL_INLINE void accumulate(const T* coefficients, const Input& input, Value (&sums)[Count]) {
  SQUALL_UNROLL_BY((N > max_cached_face_points ? 3 : Columns))
  for (int from = 0; from < Columns; ++from) {
    const Value value = input(from);
    SQUALL_UNROLL
    for (int i = 0; i < Count; ++i) sums[i] = madd(coefficients[from * Rows + i], value, sums[i]);
  }
}

}  // namespace squall
