// A whole Runge-Kutta stage for a patch of quadrilaterals, on one GPU thread block.
//
// An element has N x N solution points and N threads. Each thread takes one column of points for
// the eta derivative and one row for the xi derivative; shared memory turns one into the other.
#pragma once

#include "kernels/fused/block_faces.hpp"
#include "kernels/fused/block_filter.hpp"
#include "kernels/fused/block_geometry.hpp"
#include "kernels/fused/operators.hpp"
#include "kernels/update.hpp"

namespace squall {

struct QuadBlockLayout {
  int n;
  PatchLimits limits;

  constexpr int members() const { return n; }  // threads to an element
  constexpr int threads() const { return limits.elements * members(); }
  constexpr int element_stride() const { return n; }

  // Offsets within a patch for the element's point xi + n eta, such that threads read side by side.
  constexpr int state(int variable, int point) const {
    return (variable * n + point % n) * threads() + point / n;
  }
  constexpr int metric(int component, int point) const {
    const bool by_column = component == eta_x || component == eta_y;
    return state(component, by_column ? point / n + n * (point % n) : point);
  }

  constexpr int shared_bytes(int value_bytes, bool filtered) const {
    const int filter = filtered ? filter_shared_values(limits.elements, members()) : 0;
    return value_bytes * (filter + variable_count * n *
                                       (threads() + 1 + trace_stride(limits, 4, n, value_bytes)));
  }
};

// `Aligned` says that the flux points are the ends of the rows and columns.
template <class T, int N, PatchLimits Limits, bool Aligned>
class QuadBlock {
 public:
  using Real = T;
  static constexpr int threads = QuadBlockLayout{N, Limits}.threads();
  static constexpr int values = variable_count * N;  // on one line
  using Faces = BlockFaces<T, N, 4, Limits, threads>;
  using Filter = BlockFilter<T, N, 4, Limits.elements, N>;

  struct Shared {
    T points[values][threads + 1];  // [variable, xi][element, eta]; the padding spreads the banks
    typename Faces::Traces traces;
    typename Filter::Shared filter;  // last, so that a launch without it can leave it out
  };
  static_assert(sizeof(Shared) == QuadBlockLayout{N, Limits}.shared_bytes(sizeof(T), true));

  struct Thread {
    int index;
    BlockGeometry<T, Limits.elements, N * N> geometry;
    typename Faces::Work work;
    typename Filter::Work filter_work;
    Vec2<T> metrics[N];  // the row of S along the line
    T inverse_jacobians[N];
    T line[values];
    T divergence[values];

    SQUALL_INLINE int element() const { return index / N; }
    SQUALL_INLINE int member() const { return index % N; }
  };

  SQUALL_INLINE QuadBlock(const PatchArguments<T>& arguments, const T* operators, Index patch,
                          Shared& shared)
      : arguments_(arguments), operators_(operators), patch_(patch), shared_(shared) {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    const StageArguments<T>& stage = arguments_.stage;
    block.each([&](Thread& thread) {
      Faces::load_before_solution(arguments_, patch_, thread);
      filter().load_links(thread);
    });
    block.await_previous_stage();
    block.each([&](Thread& thread) { load_row(thread); });

    if (stage.registers.update != Update::none) {
      block.sync_groups_of(N);
      block.each([&](Thread& thread) { take_column(thread); });
      block.sync();
      block.each(
          [&](Thread& thread) { Faces::solve(stage, thread.index, thread.work, shared_.traces); });
      block.sync();
      block.each([&](Thread& thread) { differentiate_column(thread); });
      block.sync_groups_of(N);
      block.each([&](Thread& thread) { differentiate_row(thread); });
      block.sync_groups_of(N);
      block.each([&](Thread& thread) { update_row(thread); });
    }

    filter().is_on() ? filter_output(block) : block.sync();
    block.each([&](Thread& thread) {
      filter().store_minimum(thread);
      Faces::publish(stage, thread.index, thread.work, filter(), [&](int position, int point) {
        return face_trace(position % Limits.elements, position / Limits.elements, point);
      });
    });
  }

 private:
  using enum QuadOperators::Face;

  SQUALL_INLINE static constexpr QuadOperators op() { return {N}; }
  SQUALL_INLINE Filter filter() const { return {arguments_, patch_, shared_.filter}; }
  SQUALL_INLINE Index first_value() const { return patch_ * values * threads; }

  SQUALL_INLINE static int position(const Thread& thread, int face) {
    return face * Limits.elements + thread.element();
  }

  SQUALL_INLINE T& column_value(const Thread& thread, int i) const {
    return shared_.points[i / N * N + thread.member()][thread.element() * N + i % N];
  }

  SQUALL_INLINE T curved_metric(const Thread& thread, int component, int point) const {
    return thread.geometry.stored_metric(arguments_.tables,
                                         (component * N + point) * threads + thread.index);
  }

  SQUALL_INLINE void load_row(Thread& thread) const {
    const StageArguments<T>& stage = arguments_.stage;
    const T* row = stage.registers.input + first_value() + thread.index;
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.line[i] = row[i * threads];
    filter().load_entropies(thread);
    Faces::load_after_solution(arguments_, patch_, thread, shared_.traces);
    filter().store_bound(thread);
    store_row(thread);
    if constexpr (Aligned) store_ends(thread, west, east);
  }

  SQUALL_INLINE void store_row(const Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) shared_.points[i][thread.index] = thread.line[i];
  }

  // `straight(abscissa)` gives the row of S, whose first component is `first`, from the map.
  template <class Straight>
  SQUALL_INLINE void load_metrics(Thread& thread, int first, const Straight& straight) const {
    if (thread.geometry.is_curved()) {
      SQUALL_UNROLL
      for (int i = 0; i < N; ++i) {
        thread.metrics[i] = {curved_metric(thread, first, i), curved_metric(thread, first + 1, i)};
      }
    } else {
      SQUALL_UNROLL
      for (int i = 0; i < N; ++i) thread.metrics[i] = straight(operators_[op().abscissa(i)]);
    }
  }

  SQUALL_INLINE void take_column(Thread& thread) const {
    load_metrics(thread, eta_x,
                 [&](T eta) { return metric_eta(thread.geometry.map.along_xi(eta)); });
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.line[i] = column_value(thread, i);
    if constexpr (Aligned) {
      store_ends(thread, south, north);
    } else {
      for (int face = 0; face < 4; ++face) {
        shared_.traces.set(position(thread, face), thread.member(),
                           face_trace(thread.element(), face, thread.member()));
      }
    }
  }

  // The state at the end of a line whose points, from that end, are `step` apart.
  SQUALL_INLINE State<T> extrapolate(const T* nearest, int step, int variable_stride) const {
    State<T> sum = operators_[op().extrapolate(0)] * load_state(nearest, variable_stride);
    SQUALL_UNROLL
    for (int i = 1; i < N; ++i) {
      sum = madd(operators_[op().extrapolate(i)], load_state(nearest + i * step, variable_stride),
                 sum);
    }
    return sum;
  }

  SQUALL_INLINE void store_ends(const Thread& thread, int near, int far) const {
    shared_.traces.set(position(thread, near), thread.member(), extrapolate(thread.line, 1, N));
    shared_.traces.set(position(thread, far), thread.member(),
                       extrapolate(thread.line + N - 1, -1, N));
  }

  // A trace from the points in shared memory, with the same bits as `store_ends` gives.
  SQUALL_INLINE State<T> face_trace(int element, int face, int point) const {
    constexpr int xi_step = threads + 1;
    const bool across_xi = face == east || face == west;
    const bool far = face == east || face == north;
    const int across = across_xi ? xi_step : 1;
    const int along = across_xi ? 1 : xi_step;
    const T* corner = &shared_.points[0][0] + element * N + (far ? (N - 1) * across : 0);
    const auto line_end = [&](int line) {
      return extrapolate(corner + line * along, far ? -across : across, N * xi_step);
    };
    if constexpr (Aligned) return line_end(point);

    State<T> sum{};
    for (int line = 0; line < N; ++line) {
      sum = madd(operators_[op().to_flux_point(point, line)], line_end(line), sum);
    }
    return sum;
  }

  // The common flux out of one end of the thread's line.
  SQUALL_INLINE State<T> end_flux(const Thread& thread, int face) const {
    if constexpr (Aligned) return shared_.traces.get(position(thread, face), thread.member());

    State<T> sum{};
    for (int point = 0; point < N; ++point) {
      sum = madd(operators_[op().from_flux_point(thread.member(), point)],
                 shared_.traces.get(position(thread, face), point), sum);
    }
    return sum;
  }

  // The corrected derivative of the flux along the thread's line.
  SQUALL_INLINE void differentiate(Thread& thread, int near, int far) const {
    const Gas<T>& gas = arguments_.stage.gas;
    const State<T> near_flux = end_flux(thread, near);
    const State<T> far_flux = end_flux(thread, far);
    State<T> sums[N];
    SQUALL_UNROLL
    for (int to = 0; to < N; ++to) {
      sums[to] =
          madd(operators_[op().lift(to)], near_flux, operators_[op().lift(N - 1 - to)] * far_flux);
    }
    SQUALL_UNROLL
    for (int from = 0; from < N; ++from) {
      const State<T> u = load_state(thread.line + from, N);
      const State<T> flux = euler_flux(u, gas.primitive(u), thread.metrics[from]);
      SQUALL_UNROLL
      for (int to = 0; to < N; ++to) {
        sums[to] = madd(operators_[op().divergence(to, from)], flux, sums[to]);
      }
    }
    SQUALL_UNROLL
    for (int to = 0; to < N; ++to) store_state(thread.divergence + to, N, sums[to]);
  }

  SQUALL_INLINE void differentiate_column(Thread& thread) const {
    differentiate(thread, south, north);
    load_metrics(thread, xi_x, [&](T xi) { return metric_xi(thread.geometry.map.along_eta(xi)); });
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.line[i] = shared_.points[i][thread.index];
  }

  SQUALL_INLINE void differentiate_row(Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) column_value(thread, i) = thread.divergence[i];
    load_inverse_jacobians(thread);
    differentiate(thread, west, east);
  }

  SQUALL_INLINE void load_inverse_jacobians(Thread& thread) const {
    if (thread.geometry.is_curved()) {
      SQUALL_UNROLL
      for (int i = 0; i < N; ++i)
        thread.inverse_jacobians[i] = curved_metric(thread, inverse_jacobian, i);
    } else {
      const T eta = operators_[op().abscissa(thread.member())];
      SQUALL_UNROLL
      for (int i = 0; i < N; ++i) {
        const T xi = operators_[op().abscissa(i)];
        thread.inverse_jacobians[i] = reciprocal(thread.geometry.map.jacobian(xi, eta));
      }
    }
  }

  SQUALL_INLINE void update_row(Thread& thread) const {
    const StageRegisters<T>& registers = arguments_.stage.registers;
    const T step = registers.step(patch_ * Limits.elements + thread.element());
    Faces::load_destinations(arguments_.tables, patch_, thread.index, thread.work);
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) {
      const T scale = -step * thread.inverse_jacobians[i % N];
      thread.divergence[i] = scale * (thread.divergence[i] + shared_.points[i][thread.index]);
    }
    ErrorNorm<T> error;
    update_registers(registers, first_value() + thread.index, threads, step, thread.line,
                     thread.divergence, error);
    if (registers.measures_error()) {
      arguments_.store_error(patch_, Limits.elements, thread.element(), thread.member(), N,
                             error.result(registers.error.is_uniform));
    }
    store_row(thread);
  }

  template <class Block>
  SQUALL_INLINE void filter_output(Block& block) const {
    block.sync_groups_of(N);
    block.each([&](Thread& thread) {
      filter().check(thread, [&](const auto& visit) {
        SQUALL_UNROLL
        for (int i = 0; i < N; ++i) visit(load_state(thread.line + i, N));
        if (arguments_.stage.filter.check_points == N * N) return;
        SQUALL_UNROLL
        for (int face = 0; face < 4; ++face)
          visit(face_trace(thread.element(), face, thread.member()));
      });
    });
    const auto shared_state = [this](int element, int point) {
      return &shared_.points[0][0] + point % N * (threads + 1) + element * N + point / N;
    };
    filter().mend(
        block, shared_.traces.values,
        [=](int element, int point) {
          return load_state(shared_state(element, point), N * (threads + 1));
        },
        [=, this](int element, int point, const State<T>& u) {
          store_state(shared_state(element, point), N * (threads + 1), u);
          const Index at = first_value() + element * N + QuadBlockLayout{N, Limits}.state(0, point);
          store_state(arguments_.stage.registers.output + at, N * threads, u);
        });
  }

  const PatchArguments<T>& arguments_;
  const T* operators_;
  Index patch_;
  Shared& shared_;
};

}  // namespace squall
