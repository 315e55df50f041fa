// The linear operators of an element, on packs of elements. This is all that depends on the order.
#pragma once

#include "kernels/fused/operators.hpp"
#include "kernels/simd/plan.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// The states at the flux points of a pack of elements.
template <class V>
struct FaceValues {
  State<V>* first;
  int face_stride;

  SQUALL_INLINE State<V>& operator()(int face, int point) const {
    return first[face * face_stride + point];
  }
};

template <class V>
struct PackOperators {
  using Plan = SimdPlan<typename V::Scalar>;

  void (*extrapolate)(const Plan& plan, const State<V>* solution, FaceValues<V> traces,
                      Prefetcher& prefetcher);

  // `fluxes` has the points' xi fluxes, then their eta fluxes. `common`, which is [face][flux
  // point], may be overwritten.
  void (*diverge)(const Plan& plan, const State<V>* fluxes, State<V>* common, State<V>* divergence,
                  Prefetcher& prefetcher);
};

// A matrix, `coefficient(to, from)`, times a vector of states, `input(from)`.
template <class Coefficient, class Input>
struct Term {
  int inputs;
  Coefficient coefficient;
  Input input;

  template <class V, int Count>
  SQUALL_INLINE void add_to(State<V> (&sums)[Count], int first) const {
    for (int from = 0; from < inputs; ++from) {
      const State<V> value = input(from);
#pragma GCC unroll 6
      for (int i = 0; i < Count; ++i)
        sums[i] = madd(V(coefficient(first + i, from)), value, sums[i]);
    }
  }
};

template <class Coefficient, class Input>
Term(int, Coefficient, Input) -> Term<Coefficient, Input>;

// Calls output(to, the sum of the terms), taking as many outputs at a time as the registers hold.
template <class V, int Outputs, int First = 0, class Output, class... Terms>
SQUALL_INLINE void sum_terms(const Output& output, const Terms&... terms) {
  constexpr int most = sizeof(V) == 64 ? 6 : 3;
  constexpr int count = (Outputs - First) / ((Outputs - First + most - 1) / most);
  constexpr int passes = (Outputs - First) / count;
  for (int first = First; first < First + passes * count; first += count) {
    State<V> sums[count];
#pragma GCC unroll 6
    for (State<V>& sum : sums) sum = {{V(0), V(0), V(0), V(0)}};
    (terms.add_to(sums, first), ...);
#pragma GCC unroll 6
    for (int i = 0; i < count; ++i) output(first + i, sums[i]);
  }
  if constexpr (First + passes * count < Outputs) {
    sum_terms<V, Outputs, First + passes * count>(output, terms...);
  }
}

template <class V, int N>
struct QuadPacks {
  using T = typename V::Scalar;
  static constexpr QuadOperators op{N};

  // The rows of points, or the columns.
  struct Lines {
    int along;   // the step from point to point
    int across;  // and from line to line
    int near_face;
    int far_face;

    SQUALL_INLINE int point(int line, int i) const { return line * across + i * along; }
    SQUALL_INLINE int face(int end) const { return end == 0 ? near_face : far_face; }
  };
  static constexpr Lines rows{1, N, QuadOperators::west, QuadOperators::east};
  static constexpr Lines columns{N, 1, QuadOperators::south, QuadOperators::north};

  // A point's number counted from one end of its line.
  SQUALL_INLINE static int from_end(int end, int i) { return end == 0 ? i : N - 1 - i; }

  [[gnu::flatten]] static void extrapolate(const SimdPlan<T>& plan, const State<V>* solution,
                                           FaceValues<V> traces, Prefetcher& prefetcher) {
    const T* table = plan.operators;
    const auto ends_of = [&](const Lines& lines) {
      for (int line = 0; line < N; ++line) {
        if (line % 2 == 0) prefetcher.tick();
        sum_terms<V, 2>(
            [&](int end, const State<V>& u) { traces(lines.face(end), line) = u; },
            Term{N, [&](int end, int i) { return table[op.extrapolate(from_end(end, i))]; },
                 [&](int i) { return solution[lines.point(line, i)]; }});
      }
    };
    ends_of(rows);
    ends_of(columns);
    if (!plan.aligned) along_faces(table + op.to_flux_point(0, 0), traces);
  }

  [[gnu::flatten]] static void diverge(const SimdPlan<T>& plan, const State<V>* fluxes,
                                       State<V>* common, State<V>* result, Prefetcher& prefetcher) {
    if (!plan.aligned) along_faces(plan.operators + op.from_flux_point(0, 0), {common, N});
    differentiate(plan.operators, rows, fluxes, common, prefetcher,
                  [&](int point, const State<V>& sum) { result[point] = sum; });
    differentiate(plan.operators, columns, fluxes + N * N, common, prefetcher,
                  [&](int point, const State<V>& sum) { result[point] = result[point] + sum; });
  }

  template <class Output>
  SQUALL_INLINE static void differentiate(const T* table, const Lines& lines,
                                          const State<V>* fluxes, State<V>* common,
                                          Prefetcher& prefetcher, const Output& output) {
    for (int line = 0; line < N; ++line) {
      prefetcher.tick();
      sum_terms<V, N>([&](int i, const State<V>& sum) { output(lines.point(line, i), sum); },
                      Term{2, [&](int i, int end) { return table[op.lift(from_end(end, i))]; },
                           [&](int end) { return common[lines.face(end) * N + line]; }},
                      Term{N, [&](int to, int from) { return table[op.divergence(to, from)]; },
                           [&](int i) { return fluxes[lines.point(line, i)]; }});
    }
  }

  [[gnu::noinline]] static void along_faces(const T* matrix, FaceValues<V> values) {
    for (int face = 0; face < 4; ++face) {
      State<V> old[N];
      for (int i = 0; i < N; ++i) old[i] = values(face, i);
      sum_terms<V, N>([&](int i, const State<V>& sum) { values(face, i) = sum; },
                      Term{N, [&](int to, int from) { return matrix[to * N + from]; },
                           [&](int i) { return old[i]; }});
    }
  }
};

template <class V, int N>
struct TriPacks {
  using T = typename V::Scalar;
  static constexpr TriOperators op{N};

  [[gnu::flatten]] static void extrapolate(const SimdPlan<T>& plan, const State<V>* solution,
                                           FaceValues<V> traces, Prefetcher& prefetcher) {
    const T* table = plan.operators;
    sum_terms<V, op.flux_points()>(
        [&](int i, const State<V>& u) {
          traces(i / N, i % N) = u;
          if (i % 3 == 0) prefetcher.tick();
        },
        Term{op.points(), [&](int to, int from) { return table[op.extrapolate(to, from)]; },
             [&](int i) { return solution[i]; }});
  }

  [[gnu::flatten]] static void diverge(const SimdPlan<T>& plan, const State<V>* fluxes,
                                       State<V>* common, State<V>* result, Prefetcher& prefetcher) {
    const T* table = plan.operators;
    sum_terms<V, op.points()>(
        [&](int i, const State<V>& sum) {
          result[i] = sum;
          prefetcher.tick();
        },
        Term{op.flux_points(), [&](int to, int from) { return table[op.lift(to, from)]; },
             [&](int i) { return common[i]; }},
        Term{2 * op.points(), [&](int to, int from) { return table[op.divergence(to, from)]; },
             [&](int i) { return fluxes[i]; }});
  }
};

// For N flux points to a face, or fewer.
template <class V, int N>
PackOperators<V> pack_operators(int element_faces, int n) {
  if constexpr (N > 1) {
    if (n < N) return pack_operators<V, N - 1>(element_faces, n);
  }
  if (element_faces == 4) return {QuadPacks<V, N>::extrapolate, QuadPacks<V, N>::diverge};
  return {TriPacks<V, N>::extrapolate, TriPacks<V, N>::diverge};
}

}  // namespace squall
