// Carries a pack of quadrilaterals to and from the points of a rule, along rows and then columns.
#pragma once

#include "kernels/fused_cpu/operators.hpp"
#include "kernels/simd/sums.hpp"

namespace squall {

template <class V>
struct LineRule {
  using T = typename V::Scalar;

  static void interpolate(const SimdPlan<T>& plan, const State<V>* values, State<V>* result) {
    const QuadOperators op = plan.line_operators();
    apply(plan.operators + op.to_rule(0, 0), op.q, op.n, values, result);
  }

  static void project(const SimdPlan<T>& plan, State<V>* fluxes) {
    const QuadOperators op = plan.line_operators();
    for (int axis = 0; axis < 2; ++axis)
      apply(plan.operators + op.from_rule(0, 0), op.n, op.q, fluxes + axis * op.q * op.q,
            fluxes + axis * op.n * op.n);
  }

  // Each sweep transposes, so the second is the same as the first. `result` may overlap `values`.
  [[gnu::noinline, gnu::flatten]] static void apply(const T* matrix, int to_count, int from_count,
                                                    const State<V>* values, State<V>* result) {
    State<V> half_way[max_face_points * max_face_points];
#pragma GCC unroll 1
    for (int sweep = 0; sweep < 2; ++sweep) {
      const State<V>* input = sweep == 0 ? values : half_way;
      State<V>* const output = sweep == 0 ? half_way : result;
      const int lines = sweep == 0 ? from_count : to_count;
      for (int line = 0; line < lines; ++line, input += from_count) {
        sum_rows<V>(
            0, to_count, [=](int to, const State<V>& sum) { output[to * lines + line] = sum; },
            Term{from_count, [=](int to, int from) { return matrix[to * from_count + from]; },
                 [=](int from) { return input[from]; }});
      }
    }
  }
};

}  // namespace squall
