// The gradient of the solution, and the shock sensor, along the lines of a patch of quadrilaterals.
#pragma once

#include "kernels/fused_gpu/block_geometry.hpp"
#include "kernels/fused_gpu/block_sensor.hpp"
#include "kernels/fused_gpu/block_viscous.hpp"
#include "kernels/fused_gpu/line/quad_lines.hpp"

namespace squall {

template <class T, int N, PatchLimits Limits, bool Aligned>
struct LineGradients {
  using Lines = QuadLines<T, N, Limits, Aligned>;
  using Viscous = BlockViscous<T, N, 4, Limits, Lines::threads>;

  struct Shared {
    T epsilons[Limits.elements];
    typename Lines::Field gradient_y;  // This first holds the derivative along eta.
    typename Lines::Field gradient_x;  // A gradient pass leaves out this member and the next.
    typename Viscous::OuterFluxes outer_fluxes;
  };

  struct Work : Viscous::Work {
    Metric<T> row_metrics[N];
  };

  // Takes the density to its modes along the columns, which the threads must hold, and then along
  // the rows. The gradient's room holds what passes between the threads.
  template <class Block>
  SQUALL_INLINE void sense_shocks(Block& block) const {
    const BlockSensor<T, N> sensor{&shared.gradient_y[0][0] + Lines::variable_stride,
                                   shared.epsilons};
    block.each([*this](const auto& thread) {
      if (thread.element() >= thread.extent.elements) return;
      SQUALL_UNROLL
      for (int j = 0; j < N; ++j) {
        *Lines::point(shared.gradient_y, thread.element(), thread.thread_in_element(), j) =
            lines.mode(j, thread.solution, 1);
      }
    });
    block.sync_groups_of(N);
    block.each([line = lines, field = &shared.gradient_y, sensor](const auto& thread) {
      if (thread.element() >= thread.extent.elements) return;
      const int j = thread.thread_in_element();
      ModeSquares<T> squares;
      SQUALL_UNROLL
      for (int i = 0; i < N; ++i) {
        squares.add(line.mode(i, Lines::point(*field, thread.element(), 0, j), Lines::xi_stride),
                    max(i, j) == N - 1);
      }
      sensor.store(thread, squares);
    });
    sensor.judge(block, arguments.stage.viscous.artificial);
  }

  // Finds the gradient at the solution points from the common solution. Each thread must hold its
  // column on entry.
  template <class Block>
  SQUALL_INLINE void find(Block& block) const {
    block.each([*this](auto& thread) {
      if (thread.element() < thread.extent.elements) this->load_row_metrics(thread);
    });
    block.sync();
    block.each([*this](const auto& thread) {
      if (thread.element() < thread.extent.elements) this->differentiate_column(thread);
    });
    block.sync_groups_of(N);
    block.each([*this](const auto& thread) {
      if (thread.element() < thread.extent.elements) this->differentiate_row(thread);
    });
  }

  SQUALL_INLINE Gradient<State<T>> trace(int element, int face, int point) const {
    return {lines.face_trace(gradient_x(), element, face, point),
            lines.face_trace(shared.gradient_y, element, face, point)};
  }

  // A gradient pass no longer needs the solution, and stores d/dx over it. The pass mostly waits
  // for loads, so it gains from the room that this leaves for one more block.
  SQUALL_INLINE typename Lines::Field& gradient_x() const {
    return arguments.stage.viscous.is_gradient_pass() ? points : shared.gradient_x;
  }

  SQUALL_INLINE Gradient<State<T>> at(int element, int xi, int eta) const {
    return {Lines::get(shared.gradient_x, element, xi, eta),
            Lines::get(shared.gradient_y, element, xi, eta)};
  }

  template <class Thread>
  SQUALL_INLINE void differentiate_column(const Thread& thread) const {
    State<T> derivatives[N];
    lines.differentiate(
        -lines.at_end(traces, thread, QuadOperators::south),
        lines.at_end(traces, thread, QuadOperators::north),
        [&](int i) { return load_state(thread.solution + i, N); }, derivatives);
    SQUALL_UNROLL
    for (int i = 0; i < N; ++i)
      Lines::set(shared.gradient_y, thread.element(), thread.thread_in_element(), i,
                 derivatives[i]);
  }

  template <class Thread>
  SQUALL_INLINE void load_row_metrics(Thread& thread) const {
    const int element = thread.element();
    const int row = thread.thread_in_element();
    SQUALL_UNROLL
    for (int i = 0; i < N; ++i) {
      thread.row_metrics[i] = thread.geometry.metric(
          arguments.tables, lines.abscissa(i), lines.abscissa(row), [&](int component) {
            return LineLayout{N, Limits}.metric(element, component, i + N * row);
          });
    }
  }

  template <class Thread>
  SQUALL_INLINE void differentiate_row(const Thread& thread) const {
    const int element = thread.element();
    const int row = thread.thread_in_element();
    const Metric<T>* metrics = thread.row_metrics;
    State<T> derivatives[N];
    lines.differentiate(
        -lines.at_end(traces, thread, QuadOperators::west),
        lines.at_end(traces, thread, QuadOperators::east),
        [&](int i) { return Lines::get(points, element, i, row); }, derivatives);
    SQUALL_UNROLL
    for (int i = 0; i < N; ++i) {
      const Gradient<State<T>> gradient = metrics[i].gradient(
          Vec2<State<T>>{derivatives[i], Lines::get(shared.gradient_y, element, i, row)});
      Lines::set(gradient_x(), element, i, row, gradient.x);
      Lines::set(shared.gradient_y, element, i, row, gradient.y);
      if (arguments.stage.viscous.pass != ViscousPass::gradients) continue;
      const Index at = (patch * Lines::values + i) * Lines::threads + thread.index;
      store_state(arguments.stage.viscous.gradient.x + at, N * Lines::threads, gradient.x);
      store_state(arguments.stage.viscous.gradient.y + at, N * Lines::threads, gradient.y);
    }
  }

  const PatchArguments<T>& arguments;
  Lines lines;
  Index patch;
  typename Lines::Field& points;
  typename Viscous::Traces& traces;
  Shared& shared;
};

}  // namespace squall
