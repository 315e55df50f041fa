// A whole Runge-Kutta stage for a patch of quadrilaterals, on one GPU thread block.
//
// Each thread takes one column of points for the eta derivative and one row for the xi derivative;
// shared memory turns one into the other.
#pragma once

#include "kernels/fused_gpu/quad_gradients.hpp"
#include "kernels/update.hpp"

namespace squall {

template <class T, int N, PatchLimits Limits, bool Viscous, bool Aligned>
class QuadBlock {
 public:
  using Real = T;
  using Lines = QuadLines<T, N, Limits, Aligned>;
  using Gradients = QuadGradients<T, N, Limits, Aligned>;
  static constexpr int threads = Lines::threads;
  static constexpr int values = Lines::values;
  using Faces = BlockFaces<T, N, 4, Limits, threads>;
  using Filter = BlockFilter<T, N, 4, Limits.elements, N>;

  struct Shared {
    typename Lines::Field points;
    typename Faces::Traces traces;
    [[no_unique_address]] IfViscous<Viscous, typename Gradients::Shared> viscous;
    typename Filter::Shared filter;  // last, so that a launch without it can leave it out
  };
  static_assert(sizeof(Shared) ==
                QuadBlockLayout{N, Limits}.shared_bytes(sizeof(T), true, Viscous));

  struct Thread : IfViscous<Viscous, typename Gradients::Work> {
    int index;
    BlockGeometry<T, Limits.elements, N * N> geometry;
    typename Faces::Work work;
    typename Filter::Work filter_work;
    Vec2<T> metrics[N];  // the row of S along the line
    T inverse_jacobians[N];
    T line[values];
    T divergence[values];

    SQUALL_INLINE int element() const { return index / N; }
    SQUALL_INLINE int thread_in_element() const { return index % N; }
  };

  SQUALL_INLINE QuadBlock(const PatchArguments<T>& arguments, const T* operators, Index patch,
                          Shared& shared)
      : arguments_(arguments), lines_{operators}, patch_(patch), shared_(shared) {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    const StageArguments<T>& stage = arguments_.stage;
    block.each([&](Thread& thread) {
      Faces::load_before_solution(arguments_, patch_, thread);
      filter().load_links(thread);
      if constexpr (Viscous) thread.extent = arguments_.extent(patch_);
    });
    block.await_previous_stage();
    block.each([&](Thread& thread) { load_row(thread); });

    if (stage.registers.update != Update::none) {
      block.sync_groups_of(N);
      block.each([&](Thread& thread) {
        if (is_read(thread)) take_column(thread);
      });
      if constexpr (Viscous) await_copies();
      block.sync();
      if constexpr (Viscous) {
        gradients().run(block);
        if (stage.viscous.is_gradient_pass()) return;
        block.each([&](Thread& thread) { load_column_metrics(thread); });
      } else {
        block.each([&](Thread& thread) {
          Faces::solve(stage, thread.index, thread.work, shared_.traces);
        });
      }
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
      Faces::publish(stage, thread.index, thread.work, filter(), [&](int side, int point) {
        return face_trace(side % Limits.elements, side / Limits.elements, point);
      });
    });
  }

 private:
  using enum QuadOperators::Face;

  SQUALL_INLINE Gradients gradients() const {
    return {arguments_, lines_, patch_, shared_.points, shared_.traces, shared_.viscous};
  }
  SQUALL_INLINE Filter filter() const { return {arguments_, patch_, shared_.filter}; }
  SQUALL_INLINE Index first_value() const { return patch_ * values * threads; }

  SQUALL_INLINE static bool is_read(const Thread& thread) {
    if constexpr (Viscous) return thread.element() < thread.extent.read_elements;
    return true;
  }

  SQUALL_INLINE static int side(const Thread& thread, int face) {
    return face * Limits.elements + thread.element();
  }

  SQUALL_INLINE T& column_value(const Thread& thread, int i) const {
    return shared_.points[i / N * N + thread.thread_in_element()][thread.element() * N + i % N];
  }

  SQUALL_INLINE T curved_metric(const Thread& thread, int component, int point) const {
    return thread.geometry.stored_metric(arguments_.tables,
                                         (component * N + point) * threads + thread.index);
  }

  SQUALL_INLINE void load_row(Thread& thread) const {
    const StageArguments<T>& stage = arguments_.stage;
    const T* row = stage.registers.input + first_value() + thread.index;
    if (is_read(thread)) {
      SQUALL_UNROLL
      for (int i = 0; i < values; ++i) thread.line[i] = row[i * threads];
    }
    filter().load_entropies(thread);
    if constexpr (Viscous) {
      Gradients::Viscous::load_after_solution(arguments_, patch_, thread, shared_.traces,
                                              shared_.viscous.outer_fluxes);
    } else {
      Faces::load_after_solution(arguments_, patch_, thread, shared_.traces);
    }
    filter().store_bound(thread);
    if (!is_read(thread)) return;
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
      for (int i = 0; i < N; ++i) thread.metrics[i] = straight(lines_.abscissa(i));
    }
  }

  SQUALL_INLINE void load_column_metrics(Thread& thread) const {
    load_metrics(thread, eta_x,
                 [&](T eta) { return metric_eta(thread.geometry.map.along_xi(eta)); });
  }

  SQUALL_INLINE void load_column(Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.line[i] = column_value(thread, i);
  }

  SQUALL_INLINE void take_column(Thread& thread) const {
    if constexpr (!Viscous) load_column_metrics(thread);
    load_column(thread);
    if constexpr (Aligned) {
      store_ends(thread, south, north);
    } else {
      for (int face = 0; face < 4; ++face) {
        shared_.traces.set(side(thread, face), thread.thread_in_element(),
                           face_trace(thread.element(), face, thread.thread_in_element()));
      }
    }
  }

  SQUALL_INLINE void store_ends(const Thread& thread, int near, int far) const {
    shared_.traces.set(side(thread, near), thread.thread_in_element(),
                       lines_.extrapolate(thread.line, 1, N));
    shared_.traces.set(side(thread, far), thread.thread_in_element(),
                       lines_.extrapolate(thread.line + N - 1, -1, N));
  }

  SQUALL_INLINE State<T> face_trace(int element, int face, int point) const {
    return lines_.face_trace(shared_.points, element, face, point);
  }

  // The corrected derivative of the flux along the thread's line.
  SQUALL_INLINE void differentiate(Thread& thread, int near, int far) const {
    const StageArguments<T>& stage = arguments_.stage;
    const auto flux = [&](int i) {
      const State<T> u = load_state(thread.line + i, N);
      const State<T> inviscid = euler_flux(u, stage.gas.primitive(u), thread.metrics[i]);
      if constexpr (Viscous) {
        const auto gradient = near == west
                                  ? gradients().at(thread.element(), i, thread.thread_in_element())
                                  : gradients().at(thread.element(), thread.thread_in_element(), i);
        return stage.viscous.viscosity.flux({u, gradient}).added_to(inviscid, thread.metrics[i]);
      }
      return inviscid;
    };
    State<T> sums[N];
    lines_.differentiate(lines_.at_end(shared_.traces, thread, near),
                         lines_.at_end(shared_.traces, thread, far), flux, sums);
    SQUALL_UNROLL
    for (int to = 0; to < N; ++to) store_state(thread.divergence + to, N, sums[to]);
  }

  SQUALL_INLINE void differentiate_column(Thread& thread) const {
    if constexpr (Viscous) load_column(thread);  // there were no registers to hold it meanwhile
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
      const T eta = lines_.abscissa(thread.thread_in_element());
      SQUALL_UNROLL
      for (int i = 0; i < N; ++i) {
        const T xi = lines_.abscissa(i);
        thread.inverse_jacobians[i] = reciprocal(thread.geometry.map.jacobian(xi, eta));
      }
    }
  }

  SQUALL_INLINE void update_row(Thread& thread) const {
    const StageRegisters<T>& registers = arguments_.stage.registers;
    const T dt = registers.dt(patch_ * Limits.elements + thread.element());
    Faces::load_destinations(arguments_.tables, patch_, thread.index, thread.work);
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) {
      const T scale = -dt * thread.inverse_jacobians[i % N];
      thread.divergence[i] = scale * (thread.divergence[i] + shared_.points[i][thread.index]);
    }
    ErrorNorm<T> error;
    update_registers(registers, first_value() + thread.index, threads, dt, thread.line,
                     thread.divergence, error);
    if (registers.measures_error()) {
      arguments_.store_error(patch_, Limits.elements, thread.element(), thread.thread_in_element(),
                             N, error.result(registers.error.is_uniform));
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
          visit(face_trace(thread.element(), face, thread.thread_in_element()));
      });
    });
    filter().apply(
        block, shared_.traces.values,
        [this](int element, int point) {
          return Lines::get(shared_.points, element, point % N, point / N);
        },
        [this](int element, int point, const State<T>& u) {
          Lines::set(shared_.points, element, point % N, point / N, u);
          const Index at = first_value() + element * N + QuadBlockLayout{N, Limits}.state(0, point);
          store_state(arguments_.stage.registers.output + at, N * threads, u);
        });
  }

  const PatchArguments<T>& arguments_;
  Lines lines_;
  Index patch_;
  Shared& shared_;
};

}  // namespace squall
