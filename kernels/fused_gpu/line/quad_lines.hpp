// The rows and columns of a patch of quadrilaterals on a GPU thread block. An element has N x N
// solution points and N threads, each with one row and one column.
#pragma once

#include "kernels/fused_gpu/layouts.hpp"
#include "kernels/patch/line_operators.hpp"

namespace squall {

// `Aligned` says that the flux points are the ends of the rows and columns.
template <class T, int N, PatchLimits Limits, bool Aligned>
struct QuadLines : LineOperators<T, N, 2> {
  using Line = LineOperators<T, N, 2>;
  using Line::extrapolate, Line::op, Line::operators;
  using enum QuadOperators::Face;
  static constexpr int threads = LineLayout{N, Limits}.threads();
  static constexpr int values = plane_variables * N;  // One line has this many values.
  static constexpr int xi_stride = threads + 1;       // The padding avoids bank conflicts.
  static constexpr int variable_stride = N * xi_stride;

  // A field lies in shared memory as [variable, xi][element, eta].
  using Field = T[values][xi_stride];

  SQUALL_INLINE static T* point(Field& field, int element, int xi, int eta) {
    return &field[0][0] + xi * xi_stride + element * N + eta;
  }
  SQUALL_INLINE static State<T> get(Field& field, int element, int xi, int eta) {
    return load_state(point(field, element, xi, eta), variable_stride);
  }
  SQUALL_INLINE static void set(Field& field, int element, int xi, int eta, const State<T>& u) {
    store_state(point(field, element, xi, eta), variable_stride, u);
  }

  // Returns a trace, with the same bits as `extrapolate` gives from a thread's copy of the line.
  SQUALL_INLINE State<T> face_trace(const Field& field, int element, int face, int point) const {
    const bool across_xi = face == east || face == west;
    const bool far = face == east || face == north;
    const int across = across_xi ? xi_stride : 1;
    const int along = across_xi ? 1 : xi_stride;
    const T* corner = &field[0][0] + element * N + (far ? (N - 1) * across : 0);
    const auto line_end = [&](int line) {
      return extrapolate(corner + line * along, far ? -across : across, variable_stride);
    };
    if constexpr (Aligned) return line_end(point);

    State<T> sum{};
    for (int line = 0; line < N; ++line)
      sum = madd(operators[op().to_flux_point(point, line)], line_end(line), sum);
    return sum;
  }

  // Interpolates the values at a face's flux points to the end of a thread's line.
  template <class Traces, class Thread>
  SQUALL_INLINE State<T> at_end(Traces& traces, const Thread& thread, int face) const {
    const int side = face * Limits.elements + thread.element();
    if constexpr (Aligned) return traces.get(side, thread.thread_in_element());

    State<T> sum{};
    for (int point = 0; point < N; ++point) {
      sum = madd(operators[op().from_flux_point(thread.thread_in_element(), point)],
                 traces.get(side, point), sum);
    }
    return sum;
  }
};

}  // namespace squall
