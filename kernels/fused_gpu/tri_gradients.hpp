// The gradient of the solution on a patch of triangles. A thread takes one variable of one element.
#pragma once

#include "kernels/fused_gpu/block_geometry.hpp"
#include "kernels/fused_gpu/block_viscous.hpp"
#include "kernels/fused_gpu/dense_operators.hpp"

namespace squall {

template <class T, int N, PatchLimits Limits>
struct TriGradients {
  static constexpr TriBlockLayout layout{N, Limits};
  static constexpr int threads = layout.threads();
  static constexpr int points = TriOperators{N}.points();
  static constexpr int flux_points = TriOperators{N}.flux_points();
  using Viscous = BlockViscous<T, N, 3, Limits, threads>;

  // A field is stored [solution point, later flux point][variable, element].
  using Field = T[layout.gradient_rows()][layout.gradient_stride(sizeof(T))];

  struct Shared {
    Field gradient_x;
    Field gradient_y;
    typename Viscous::OuterFluxes outer_fluxes;
  };

  // Finds the gradient at the solution points from the common solution.
  template <class Block>
  SQUALL_INLINE void find(Block& block) const {
    block.sync();
    block.each([*this](const auto& thread) {
      if (thread.element() < thread.extent.elements) this->differentiate(thread);
    });
  }

  // Replaces the gradient at the solution points by its traces.
  template <class Block>
  SQUALL_INLINE void extrapolate(Block& block) const {
    block.each([*this](const auto& thread) {
      if (thread.element() < thread.extent.elements) this->extrapolate_column(thread.index);
    });
  }

  SQUALL_INLINE Gradient<State<T>> trace(int element, int face, int point) const {
    return at(element, face * N + point);
  }

  SQUALL_INLINE Gradient<State<T>> at(int element, int row) const {
    return {load_state(&shared.gradient_x[row][element], Limits.elements),
            load_state(&shared.gradient_y[row][element], Limits.elements)};
  }

  // A thread can extrapolate in place, because it touches only its own column.
  SQUALL_INLINE void extrapolate_column(int thread) const {
    Vec2<T> sums[flux_points] = {};
    accumulate<N, flux_points, points>(
        operators + TriOperators{N}.extrapolate(0, 0),
        [&](int i) {
          return Vec2<T>{shared.gradient_x[i][thread], shared.gradient_y[i][thread]};
        },
        sums);
    SQUALL_UNROLL
    for (int i = 0; i < flux_points; ++i) {
      shared.gradient_x[i][thread] = sums[i].x;
      shared.gradient_y[i][thread] = sums[i].y;
    }
  }

  template <class Thread>
  SQUALL_INLINE void differentiate(const Thread& thread) const {
    constexpr TriOperators op{N};
    const auto lift = [&](int face, T sign, T(&sums)[points]) {
      const int side = face * Limits.elements + thread.element();
      accumulate<N, points, N>(
          operators + op.lift(0, face * N),
          [&](int i) { return sign * traces.at(thread.variable(), side, i); }, sums);
    };
    T derivatives[2][points] = {};
    lift(op.exit_face, 1, derivatives[0]);
    SQUALL_UNROLL
    for (int i = 0; i < points; ++i) derivatives[1][i] = derivatives[0][i];
    SQUALL_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      lift(op.entry_face(axis), -1, derivatives[axis]);
      accumulate<N, points, points>(
          operators + op.divergence(0, axis * points),
          [&](int i) { return solution[i * threads + thread.index]; }, derivatives[axis]);
    }
    SQUALL_UNROLL
    for (int i = 0; i < points; ++i) {
      const Metric<T> metric = thread.geometry.metric(arguments.tables, [&](int component) {
        return TriBlockLayout{N, Limits}.metric(component, i) + thread.element();
      });
      const auto [x, y] = metric.gradient(Vec2<T>{derivatives[0][i], derivatives[1][i]});
      shared.gradient_x[i][thread.index] = x;
      shared.gradient_y[i][thread.index] = y;
      if (arguments.stage.viscous.pass != ViscousPass::gradients) continue;
      const Index at = (patch * points + i) * threads + thread.index;
      arguments.stage.registers.output[at] = x;
      arguments.stage.registers.extra[at] = y;
    }
  }

  const PatchArguments<T>& arguments;
  const T* operators;
  Index patch;
  const T* solution;
  typename Viscous::Traces& traces;
  Shared& shared;
};

}  // namespace squall
