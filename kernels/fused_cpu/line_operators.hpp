// The operators of a pack of quadrilaterals, which act along its rows and columns.
#pragma once

#include "kernels/fused_cpu/operators.hpp"
#include "kernels/simd/sums.hpp"

namespace squall {

template <class V, int N>
struct LinePacks {
  using T = typename V::Scalar;
  static constexpr QuadOperators op{N};

  // Describes either the rows of points or the columns.
  struct Lines {
    int along;   // This is the stride from point to point.
    int across;  // This is the stride from line to line.
    int near_face;
    int far_face;

    SQUALL_INLINE int point(int line, int i) const { return line * across + i * along; }
    SQUALL_INLINE int face(int end) const { return end == 0 ? near_face : far_face; }
  };
  static constexpr Lines rows{1, N, QuadOperators::west, QuadOperators::east};
  static constexpr Lines columns{N, 1, QuadOperators::south, QuadOperators::north};

  // Returns a point's index as counted from one end of its line.
  SQUALL_INLINE static int from_end(int end, int i) { return end == 0 ? i : N - 1 - i; }

  [[gnu::flatten]] static void extrapolate(const SimdPlan<T>& plan, const State<V>* solution,
                                           unsigned wanted, FaceValues<V> traces,
                                           Prefetcher& prefetcher) {
    const T* table = plan.operators;
    const auto ends_of = [&](const Lines& lines) {
      if ((wanted & (1U << lines.near_face | 1U << lines.far_face)) == 0) return;
      for (int line = 0; line < N; ++line) {
        if (line % 2 == 0) prefetcher.tick();
        sum_terms<V, 2>(
            [&](int end, const State<V>& u) {
              if ((wanted >> lines.face(end) & 1) != 0) traces(lines.face(end), line).store(u);
            },
            Term{N, [&](int end, int i) { return table[op.extrapolate(from_end(end, i))]; },
                 [&](int i) { return solution[lines.point(line, i)]; }});
      }
    };
    ends_of(rows);
    ends_of(columns);
    if (!plan.form.is_aligned()) along_faces(table + op.to_flux_point(0, 0), traces, 4);
  }

  static void align(const SimdPlan<T>& plan, FaceValues<V> fluxes, int packs) {
    if (!plan.form.is_aligned())
      along_faces(plan.operators + op.from_flux_point(0, 0), fluxes, packs);
  }

  // Gathers, fluxes and sums each wait on a different part of the core, so one loop does all three.
  // `ends(walk, end)` takes the flux out of one end of a line from the walk along that face.
  template <class Ends, class Input, class Output>
  SQUALL_INLINE static void along(const Lines& lines, const T* table, const PackElements<V>& pack,
                                  const Ends& ends, const Input& input, const Output& output,
                                  Prefetcher& prefetcher) {
    Walk<V> near = pack.walk(lines.near_face, N);
    Walk<V> far = pack.walk(lines.far_face, N);
#pragma GCC unroll 1
    for (int line = 0; line < N; ++line) {
      const State<V> leaving[] = {ends(near, 0), ends(far, 1)};
      prefetcher.tick();
      sum_terms<V, N>([&](int i, const State<V>& sum) { output(lines.point(line, i), sum); },
                      Term{N, [&](int to, int from) { return table[op.divergence(to, from)]; },
                           each_once<V, N>([&](int i) { return input(lines.point(line, i)); })},
                      Term{2, [&](int i, int end) { return table[op.lift(from_end(end, i))]; },
                           [&](int end) { return leaving[end]; }});
      prefetcher.tick();
    }
  }

  // The eta fluxes are read only after `xi_flux` has been called for every point.
  template <class XiFlux>
  SQUALL_INLINE static void sum_fluxes(const T* table, const PackElements<V>& pack,
                                       const XiFlux& xi_flux, const State<V>* eta_fluxes,
                                       State<V>* result, Prefetcher& prefetcher) {
    const auto outflow = [](Walk<V>& face, int /*end*/) { return face.next_outflow(); };
    along(
        rows, table, pack, outflow, xi_flux,
        [&](int point, const State<V>& sum) { result[point] = sum; }, prefetcher);
    along(
        columns, table, pack, outflow, [&](int point) { return eta_fluxes[point]; },
        [&](int point, const State<V>& sum) { result[point] = result[point] + sum; }, prefetcher);
  }

  [[gnu::flatten]] static void take_divergence(const SimdPlan<T>& plan, const PackFluxes<V>& fluxes,
                                               State<V>* result, Prefetcher& prefetcher) {
    State<V> eta_fluxes[N * N];
    sum_fluxes(
        plan.operators, fluxes, [&](int point) { return fluxes.volume(point, eta_fluxes); },
        eta_fluxes, result, prefetcher);
  }

  [[gnu::flatten]] static void take_stored_divergence(const SimdPlan<T>& plan,
                                                      const PackElements<V>& pack,
                                                      const State<V>* volume, State<V>* result,
                                                      Prefetcher& prefetcher) {
    sum_fluxes(
        plan.operators, pack, [&](int point) { return volume[point]; }, volume + N * N, result,
        prefetcher);
  }

  [[gnu::flatten]] static void differentiate(const SimdPlan<T>& plan, const PackElements<V>& pack,
                                             State<V>* derivatives, Prefetcher& prefetcher) {
#pragma GCC unroll 1
    for (int axis = 0; axis < 2; ++axis) {
      along(
          axis == 0 ? rows : columns, plan.operators, pack,
          [](Walk<V>& face, int end) { return end == 0 ? -face.next() : face.next(); },
          [&](int point) { return pack.solution[point]; },
          [&](int point, const State<V>& sum) { derivatives[axis * N * N + point] = sum; },
          prefetcher);
    }
  }

  static ModeSquares<V> square_modes(const SimdPlan<T>& plan, const State<V>* solution) {
    const auto mode = [&](int degree, const auto& value) {
      V sum(0);
      for (int i = 0; i < N; ++i)
        sum = madd(V(plan.operators[op.to_mode(degree, i)]), value(i), sum);
      return sum;
    };
    ModeSquares<V> squares;
    for (int j = 0; j < N; ++j) {
      V row[N];
      for (int line = 0; line < N; ++line)
        row[line] = mode(j, [&](int i) { return solution[columns.point(line, i)].density(); });
      for (int i = 0; i < N; ++i)
        squares.add(mode(i, [&](int line) { return row[line]; }), i == N - 1 || j == N - 1);
    }
    return squares;
  }

  [[gnu::noinline]] static void along_faces(const T* matrix, FaceValues<V> values, int faces) {
    for (int face = 0; face < faces; ++face) {
      State<V> old[N];
      for (int i = 0; i < N; ++i) old[i] = values(face, i).load();
      sum_terms<V, N>([&](int i, const State<V>& sum) { values(face, i).store(sum); },
                      Term{N, [&](int to, int from) { return matrix[to * N + from]; },
                           [&](int i) { return old[i]; }});
    }
  }
};

}  // namespace squall
