// The dense operators of a pack of triangles.
#pragma once

#include "kernels/fused_cpu/operators.hpp"
#include "kernels/simd/sums.hpp"

namespace squall {

// Finds a triangle's fluxes. Gathers and arithmetic take turns, so that the core does both at once.
template <class V>
[[gnu::noinline, gnu::flatten]] void take_fluxes(const PackFluxes<V>& fluxes, int n,
                                                 State<V>* common, State<V>* volume,
                                                 Prefetcher& prefetcher) {
  const int points = TriOperators{n}.points();
  int point = 0;
  const auto take_point = [&](int at) {
    volume[at] = fluxes.volume(at, volume + points);
    if (at % 2 == 0) prefetcher.tick();
  };
  for (int face = 0; face < 3; ++face) {
    Walk<V> walk = fluxes.walk(face, n);
    for (int i = 0; i < n; ++i) {
      *common++ = walk.next_outflow();
      if (point < points) take_point(point++);
    }
  }
  for (; point < points; ++point) take_point(point);
}

template <class V, int N>
struct TriPacks {
  using T = typename V::Scalar;
  static constexpr TriOperators op{N};

  [[gnu::flatten]] static void extrapolate(const SimdPlan<T>& plan, const State<V>* solution,
                                           unsigned wanted, FaceValues<V> traces,
                                           Prefetcher& prefetcher) {
    if (wanted == 0) return;
    const T* table = plan.operators;
    sum_terms<V, op.flux_points()>(
        [&](int i, const State<V>& u) {
          traces(i / N, i % N).store(u);
          if (i % 3 == 0) prefetcher.tick();
        },
        Term{op.points(), [&](int to, int from) { return table[op.extrapolate(to, from)]; },
             [&](int i) { return solution[i]; }});
  }

  static void align(const SimdPlan<T>& /*plan*/, FaceValues<V> /*fluxes*/, int /*packs*/) {}

  static void take_divergence(const SimdPlan<T>& plan, const PackFluxes<V>& pack, State<V>* result,
                              Prefetcher& prefetcher) {
    State<V> common[op.flux_points()];
    State<V> volume[2 * op.points()];
    take_fluxes(pack, N, common, volume, prefetcher);
    sum_fluxes(plan.operators, common, volume, result, prefetcher);
  }

  static void take_stored_divergence(const SimdPlan<T>& plan, const PackElements<V>& pack,
                                     const State<V>* volume, State<V>* result,
                                     Prefetcher& prefetcher) {
    State<V> common[op.flux_points()];
    for (int face = 0; face < 3; ++face) {
      Walk<V> walk = pack.walk(face, N);
      for (int i = 0; i < N; ++i) common[face * N + i] = walk.next_outflow();
    }
    sum_fluxes(plan.operators, common, volume, result, prefetcher);
  }

  [[gnu::noinline, gnu::flatten]] static void sum_fluxes(const T* table, const State<V>* common,
                                                         const State<V>* volume, State<V>* result,
                                                         Prefetcher& prefetcher) {
    sum_terms<V, op.points()>(
        [&](int i, const State<V>& sum) {
          result[i] = sum;
          prefetcher.tick();
        },
        Term{op.flux_points(), [&](int to, int from) { return table[op.lift(to, from)]; },
             [&](int i) { return common[i]; }},
        Term{2 * op.points(), [&](int to, int from) { return table[op.divergence(to, from)]; },
             [&](int i) { return volume[i]; }});
  }

  [[gnu::flatten]] static void differentiate(const SimdPlan<T>& plan, const PackElements<V>& pack,
                                             State<V>* derivatives, Prefetcher& prefetcher) {
    State<V> common[op.flux_points()];
    for (int face = 0; face < 3; ++face) {
      Walk<V> walk = pack.walk(face, N);
      for (int i = 0; i < N; ++i)
        common[face * N + i] = face == op.exit_face ? walk.next() : -walk.next();
    }
    const T* table = plan.operators;
#pragma GCC unroll 1
    for (int axis = 0; axis < 2; ++axis) {
      // The entry face and the exit face are adjacent in `common`.
      const int first = N * std::min(op.entry_face(axis), op.exit_face);
      sum_terms<V, op.points()>(
          [&](int i, const State<V>& sum) {
            derivatives[axis * op.points() + i] = sum;
            prefetcher.tick();
          },
          Term{2 * N, [&](int to, int from) { return table[op.lift(to, first + from)]; },
               [&](int i) { return common[first + i]; }},
          Term{
              op.points(),
              [&](int to, int from) { return table[op.divergence(to, axis * op.points() + from)]; },
              [&](int i) { return pack.solution[i]; }});
    }
  }
};

}  // namespace squall
