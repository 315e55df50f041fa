// The rows and columns of a patch of quadrilaterals on a GPU thread block, and the operators along
// them. An element has N x N solution points and N threads, each with one row and one column.
#pragma once

#include "kernels/fused_gpu/block_filter.hpp"
#include "kernels/fused_gpu/block_viscous.hpp"
#include "kernels/patch/operators.hpp"

namespace squall {

struct QuadBlockLayout {
  int n;
  PatchLimits limits;

  constexpr int workers_per_element() const { return n; }  // threads to an element
  constexpr int threads() const { return limits.elements * workers_per_element(); }
  constexpr int element_stride() const { return n; }

  // Offsets within a patch for the element's point xi + n eta, such that threads read side by side.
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

// `Aligned` says that the flux points are the ends of the rows and columns.
template <class T, int N, PatchLimits Limits, bool Aligned>
struct QuadLines {
  using enum QuadOperators::Face;
  static constexpr int threads = QuadBlockLayout{N, Limits}.threads();
  static constexpr int values = variable_count * N;  // on one line
  static constexpr int xi_step = threads + 1;        // the padding spreads the banks
  static constexpr int variable_step = N * xi_step;

  // In shared memory: [variable, xi][element, eta].
  using Field = T[values][xi_step];

  SQUALL_INLINE static constexpr QuadOperators op() { return {N}; }

  SQUALL_INLINE static T* point(Field& field, int element, int xi, int eta) {
    return &field[0][0] + xi * xi_step + element * N + eta;
  }
  SQUALL_INLINE static State<T> get(Field& field, int element, int xi, int eta) {
    return load_state(point(field, element, xi, eta), variable_step);
  }
  SQUALL_INLINE static void set(Field& field, int element, int xi, int eta, const State<T>& u) {
    store_state(point(field, element, xi, eta), variable_step, u);
  }

  SQUALL_INLINE T abscissa(int i) const { return operators[op().abscissa(i)]; }

  // The state at the end of a line whose points, from that end, are `step` apart.
  SQUALL_INLINE State<T> extrapolate(const T* nearest, int step, int variable_stride) const {
    State<T> sum = operators[op().extrapolate(0)] * load_state(nearest, variable_stride);
    SQUALL_UNROLL
    for (int i = 1; i < N; ++i) {
      sum = madd(operators[op().extrapolate(i)], load_state(nearest + i * step, variable_stride),
                 sum);
    }
    return sum;
  }

  // It has the same bits as `extrapolate` gives from a thread's own copy of the line.
  SQUALL_INLINE State<T> face_trace(const Field& field, int element, int face, int point) const {
    const bool across_xi = face == east || face == west;
    const bool far = face == east || face == north;
    const int across = across_xi ? xi_step : 1;
    const int along = across_xi ? 1 : xi_step;
    const T* corner = &field[0][0] + element * N + (far ? (N - 1) * across : 0);
    const auto line_end = [&](int line) {
      return extrapolate(corner + line * along, far ? -across : across, variable_step);
    };
    if constexpr (Aligned) return line_end(point);

    State<T> sum{};
    for (int line = 0; line < N; ++line)
      sum = madd(operators[op().to_flux_point(point, line)], line_end(line), sum);
    return sum;
  }

  // What a face's flux points come to at the end of a thread's line.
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

  // The corrected derivative of `value(point)` along a line, given what leaves by each end.
  template <class Value>
  SQUALL_INLINE void differentiate(const State<T>& near, const State<T>& far, const Value& value,
                                   State<T> (&sums)[N]) const {
    SQUALL_UNROLL
    for (int to = 0; to < N; ++to)
      sums[to] = madd(operators[op().lift(to)], near, operators[op().lift(N - 1 - to)] * far);
    SQUALL_UNROLL
    for (int from = 0; from < N; ++from) {
      const State<T> input = value(from);
      SQUALL_UNROLL
      for (int to = 0; to < N; ++to)
        sums[to] = madd(operators[op().divergence(to, from)], input, sums[to]);
    }
  }

  const T* operators;
};

}  // namespace squall
