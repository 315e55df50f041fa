// The gradient of the solution on a patch of triangles, and the common fluxes that need it. A
// thread takes one variable of one element.
#pragma once

#include "kernels/fused/block_geometry.hpp"
#include "kernels/fused/tri_layout.hpp"

namespace squall {

template <class T, int N, PatchLimits Limits>
struct TriGradients {
  static constexpr int threads = TriBlockLayout{N, Limits}.threads();
  static constexpr int points = TriOperators{N}.points();
  using Viscous = BlockViscous<T, N, 3, Limits, threads>;

  // Fields are [point][variable, element].
  struct Shared {
    T gradient_x[points * threads];
    T gradient_y[points * threads];
    typename Viscous::OuterShares outer_shares;
  };

  // From the traces to the common fluxes, or to the end of a pass that has none.
  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    block.each([*this](auto& thread) { Viscous::meet(arguments.stage, thread, traces); });
    block.sync();
    block.each([*this](const auto& thread) {
      if (thread.element() < thread.extent.elements) this->differentiate(thread);
    });
    block.sync();
    block.each([*this](const auto& thread) {
      Viscous::finish(arguments, patch, thread, traces, shared.outer_shares,
                      [&](int position, int point) { return trace(position, point); });
    });
  }

  SQUALL_INLINE Neighbourhood<T> at(int element, int point) const {
    const auto get = [&](const T* field) {
      return load_state(field + point * threads + element, Limits.elements);
    };
    return {get(solution), {get(shared.gradient_x), get(shared.gradient_y)}};
  }

  SQUALL_INLINE Neighbourhood<T> trace(int position, int point) const {
    Neighbourhood<T> sum{};
    SQUALL_UNROLL_BY(2)
    for (int from = 0; from < points; ++from) {
      const T weight =
          operators[TriOperators{N}.extrapolate(position / Limits.elements * N + point, from)];
      const auto [state, gradient] = at(position % Limits.elements, from);
      sum = {madd(weight, state, sum.state),
             {madd(weight, gradient.x, sum.gradient.x), madd(weight, gradient.y, sum.gradient.y)}};
    }
    return sum;
  }

  template <class Thread>
  SQUALL_INLINE void differentiate(const Thread& thread) const {
    constexpr TriOperators op{N};
    T slopes[2][points] = {};
    SQUALL_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      const auto lift = [&](int face, T sign) {
        accumulate<N, points, N>(
            operators + op.lift(0, face * N),
            [&](int i) {
              return sign *
                     traces.at(thread.variable(), face * Limits.elements + thread.element(), i);
            },
            slopes[axis]);
      };
      accumulate<N, points, points>(
          operators + op.divergence(0, axis * points),
          [&](int i) { return solution[i * threads + thread.index]; }, slopes[axis]);
      lift(op.entry_face(axis), -1);
      lift(op.exit_face, 1);
    }
    SQUALL_UNROLL
    for (int i = 0; i < points; ++i) {
      const ElementMetric<T> metric = thread.geometry.metric(arguments.tables, [&](int component) {
        return TriBlockLayout{N, Limits}.metric(component, i) + thread.element();
      });
      const auto [x, y] = physical_gradient(metric.xi, metric.eta, metric.inverse_jacobian,
                                            slopes[0][i], slopes[1][i]);
      const int at = i * threads + thread.index;
      shared.gradient_x[at] = x;
      shared.gradient_y[at] = y;
      if (arguments.stage.viscous.pass != ViscousPass::gradients) continue;
      arguments.stage.registers.output[patch * points * threads + at] = x;
      arguments.stage.registers.extra[patch * points * threads + at] = y;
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
