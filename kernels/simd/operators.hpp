// The operators of an element, on packs of elements. This is all that depends on the order.
#pragma once

#include "kernels/simd/geometry.hpp"
#include "kernels/simd/links.hpp"
#include "kernels/simd/prefetcher.hpp"
#include "kernels/simd/sums.hpp"

namespace squall {

// A pack of elements, and the common values on its faces. It is read where it is made: the wide
// loads of a copy would wait for every store before them.
template <class V>
struct PackElements {
  const State<V>* solution;
  FaceValues<V> common;
  const typename V::Lane* links;  // of the elements' first faces
  int link_stride;

  SQUALL_INLINE Walk<V> walk(int face, int n) const {
    return {common, links + face * link_stride, n};
  }
};

// What the divergence of one pack of elements is made from, in an inviscid flow.
template <class V>
struct PackFluxes : PackElements<V> {
  Gas<V> gas;
  const PackMetric<V>* metrics;

  // Returns the xi flux at a point, and stores the eta flux.
  SQUALL_INLINE State<V> volume(int point, State<V>* eta_fluxes) const {
    const State<V> u = this->solution[point];
    const Primitive<V> w = gas.primitive(u);
    eta_fluxes[point] = euler_flux(u, w, metrics[point].eta());
    return euler_flux(u, w, metrics[point].xi());
  }
};

template <class V>
struct PackOperators {
  using Plan = SimdPlan<typename V::Scalar>;

  // `wanted` has a bit for each face; the others' traces may be left undefined.
  void (*extrapolate)(const Plan& plan, const State<V>* solution, unsigned wanted,
                      FaceValues<V> traces, Prefetcher& prefetcher);

  // Takes the fluxes of so many packs of faces to where `diverge` wants them.
  void (*align)(const Plan& plan, FaceValues<V> fluxes, int packs);

  void (*diverge)(const Plan& plan, const PackFluxes<V>& fluxes, State<V>* divergence,
                  Prefetcher& prefetcher);

  // The same from `volume`: every point's xi flux, then every point's eta flux.
  void (*diverge_stored)(const Plan& plan, const PackElements<V>& pack, const State<V>* volume,
                         State<V>* divergence, Prefetcher& prefetcher);

  // The solution's corrected derivatives: every point's along xi, then every point's along eta.
  void (*differentiate)(const Plan& plan, const PackElements<V>& pack, State<V>* slopes,
                        Prefetcher& prefetcher);
};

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
    if (!plan.aligned) along_faces(table + op.to_flux_point(0, 0), traces, 4);
  }

  static void align(const SimdPlan<T>& plan, FaceValues<V> fluxes, int packs) {
    if (!plan.aligned) along_faces(plan.operators + op.from_flux_point(0, 0), fluxes, packs);
  }

  // Gathers, fluxes and sums each wait on a different part of the core, so they share one loop.
  // `ends(walk, end)` takes what leaves by one end of a line from the walk along that face.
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

  // The eta fluxes are read once `xi_flux` has been called for every point.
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

  [[gnu::flatten]] static void diverge(const SimdPlan<T>& plan, const PackFluxes<V>& fluxes,
                                       State<V>* result, Prefetcher& prefetcher) {
    State<V> eta_fluxes[N * N];
    sum_fluxes(
        plan.operators, fluxes, [&](int point) { return fluxes.volume(point, eta_fluxes); },
        eta_fluxes, result, prefetcher);
  }

  [[gnu::flatten]] static void diverge_stored(const SimdPlan<T>& plan, const PackElements<V>& pack,
                                              const State<V>* volume, State<V>* result,
                                              Prefetcher& prefetcher) {
    sum_fluxes(
        plan.operators, pack, [&](int point) { return volume[point]; }, volume + N * N, result,
        prefetcher);
  }

  [[gnu::flatten]] static void differentiate(const SimdPlan<T>& plan, const PackElements<V>& pack,
                                             State<V>* slopes, Prefetcher& prefetcher) {
#pragma GCC unroll 1
    for (int axis = 0; axis < 2; ++axis) {
      along(
          axis == 0 ? rows : columns, plan.operators, pack,
          [](Walk<V>& face, int end) { return end == 0 ? -face.next() : face.next(); },
          [&](int point) { return pack.solution[point]; },
          [&](int point, const State<V>& sum) { slopes[axis * N * N + point] = sum; }, prefetcher);
    }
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

// A triangle's fluxes. Gathers and arithmetic take turns, so that the core does both at once.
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

  static void diverge(const SimdPlan<T>& plan, const PackFluxes<V>& pack, State<V>* result,
                      Prefetcher& prefetcher) {
    State<V> common[op.flux_points()];
    State<V> volume[2 * op.points()];
    take_fluxes(pack, N, common, volume, prefetcher);
    sum_fluxes(plan.operators, common, volume, result, prefetcher);
  }

  static void diverge_stored(const SimdPlan<T>& plan, const PackElements<V>& pack,
                             const State<V>* volume, State<V>* result, Prefetcher& prefetcher) {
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
                                             State<V>* slopes, Prefetcher& prefetcher) {
    State<V> common[op.flux_points()];
    for (int face = 0; face < 3; ++face) {
      Walk<V> walk = pack.walk(face, N);
      for (int i = 0; i < N; ++i)
        common[face * N + i] = face == op.exit_face ? walk.next() : -walk.next();
    }
    const T* table = plan.operators;
#pragma GCC unroll 1
    for (int axis = 0; axis < 2; ++axis) {
      const int first =
          N * std::min(op.entry_face(axis), op.exit_face);  // the two are side by side
      sum_terms<V, op.points()>(
          [&](int i, const State<V>& sum) {
            slopes[axis * op.points() + i] = sum;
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

// For N flux points to a face, or fewer.
template <class V, int N>
PackOperators<V> pack_operators(int element_faces, int n) {
  if constexpr (N > 1) {
    if (n < N) return pack_operators<V, N - 1>(element_faces, n);
  }
  using Quad = QuadPacks<V, N>;
  using Tri = TriPacks<V, N>;
  if (element_faces == 4)
    return {Quad::extrapolate, Quad::align, Quad::diverge, Quad::diverge_stored,
            Quad::differentiate};
  return {Tri::extrapolate, Tri::align, Tri::diverge, Tri::diverge_stored, Tri::differentiate};
}

}  // namespace squall
