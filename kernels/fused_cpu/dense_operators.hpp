// The dense operators of a pack of elements, of any shape and order.
#pragma once

#include "kernels/fused_cpu/operators.hpp"
#include "kernels/simd/sums.hpp"

namespace squall {

template <class V>
struct DensePacks {
  using T = typename V::Scalar;
  using Plan = SimdPlan<T>;

  // Returns the term that is a matrix, or `columns` columns from its start, times `input`.
  SQUALL_INLINE static auto times(const Plan& plan, DenseMatrix matrix, const State<V>* input,
                                  int columns) {
    const T* const entries = plan.operators + matrix.offset;
    const Index rows = matrix.rows;
    return Term{columns, [=](int to, int from) { return (entries + from * rows)[to]; },
                [=](int i) { return input[i]; }};
  }
  SQUALL_INLINE static auto times(const Plan& plan, DenseMatrix matrix, const State<V>* input) {
    return times(plan, matrix, input, matrix.columns);
  }

  SQUALL_INLINE static auto store_in(State<V>* result, Prefetcher& prefetcher) {
    return [result, &prefetcher](int i, const State<V>& sum) {
      result[i] = sum;
      prefetcher.tick();
    };
  }

  [[gnu::flatten]] static void extrapolate(const Plan& plan, const State<V>* solution,
                                           unsigned wanted, FaceValues<V> traces,
                                           Prefetcher& prefetcher) {
    const auto term = times(plan, plan.dense.extrapolate, solution);
    for (int face = 0; face < plan.form.faces; ++face) {
      if ((wanted >> face & 1) == 0) continue;
      const int first = face * plan.n;
      sum_rows<V>(
          first, first + plan.n,
          [&](int i, const State<V>& u) { traces(face, i - first).store(u); }, term);
      prefetcher.tick();
    }
  }

  [[gnu::flatten]] static void interpolate(const Plan& plan, const State<V>* values,
                                           State<V>* result) {
    sum_rows<V>(
        0, plan.form.rule_points, [=](int i, const State<V>& sum) { result[i] = sum; },
        times(plan, plan.dense.interpolate, values));
  }

  static void align(const Plan& /*plan*/, FaceValues<V> /*fluxes*/, int /*packs*/) {}

  // Gathers and arithmetic take turns, so that the core does both at once.
  [[gnu::flatten]] static void take_divergence(const Plan& plan, const PackFluxes<V>& pack,
                                               State<V>* result, Prefetcher& prefetcher) {
    const int points = plan.form.volume_points();
    State<V>* const volume = pack.volume_fluxes;
    int point = 0;
    const auto take_point = [&] {
      volume[point] = pack.volume(point, volume + points);
      if (point++ % 2 == 0) prefetcher.tick();
    };
    State<V> common[4 * max_face_points];
    gather_fluxes(plan, pack, common, [&] {
      if (point < points) take_point();
    });
    while (point < points) take_point();
    sum_fluxes(plan, common, volume, result, prefetcher);
  }

  [[gnu::flatten]] static void take_stored_divergence(const Plan& plan, const PackElements<V>& pack,
                                                      const State<V>* volume, State<V>* result,
                                                      Prefetcher& prefetcher) {
    State<V> common[4 * max_face_points];
    gather_fluxes(plan, pack, common, [] {});
    sum_fluxes(plan, common, volume, result, prefetcher);
  }

  [[gnu::flatten]] static void differentiate(const Plan& plan, const PackElements<V>& pack,
                                             State<V>* derivatives, Prefetcher& prefetcher) {
    const int n = plan.n;
#pragma GCC unroll 1
    for (int axis = 0; axis < 2; ++axis) {
      Walk<V> entry = pack.walk(plan.form.entry_face(axis), n);
      Walk<V> exit = pack.walk(plan.form.exit_face(axis), n);
      State<V> common[2 * max_face_points];
      for (int i = 0; i < n; ++i) {
        common[i] = entry.next();
        common[n + i] = exit.next();
      }
      sum_rows<V>(0, plan.points, store_in(derivatives + axis * plan.points, prefetcher),
                  times(plan, plan.dense.lift_along[axis], common),
                  times(plan, plan.dense.derivative[axis], pack.solution));
    }
  }

  static ModeSquares<V> square_modes(const Plan& plan, const State<V>* solution) {
    const int lower_modes = plan.form.modes_up_to(plan.form.order - 1);
    ModeSquares<V> squares;
    for (int mode = 0; mode < plan.points; ++mode) {
      V sum(0);
      for (int i = 0; i < plan.points; ++i)
        sum =
            madd(V(plan.operators[plan.dense.to_modes.entry(mode, i)]), solution[i].density(), sum);
      squares.add(sum, mode >= lower_modes);
    }
    return squares;
  }

  template <class Between>
  SQUALL_INLINE static void gather_fluxes(const Plan& plan, const PackElements<V>& pack,
                                          State<V>* common, const Between& between) {
    const int n = plan.n;
    for (int face = 0; face < plan.form.faces; ++face) {
      Walk<V> walk = pack.walk(face, n);
      for (int i = 0; i < n; ++i) {
        *common++ = walk.next_outflow();
        between();
      }
    }
  }

  // The eta matrix follows the xi matrix, as the eta fluxes follow the xi fluxes.
  [[gnu::noinline, gnu::flatten]] static void sum_fluxes(const Plan& plan, const State<V>* common,
                                                         const State<V>* volume, State<V>* result,
                                                         Prefetcher& prefetcher) {
    sum_rows<V>(0, plan.points, store_in(result, prefetcher), times(plan, plan.dense.lift, common),
                times(plan, plan.dense.divergence, volume, 2 * plan.dense.divergence.columns));
  }
};

}  // namespace squall
