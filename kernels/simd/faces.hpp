// The common fluxes of a patch on the CPU, with one face to a SIMD lane.
#pragma once

#include "kernels/simd/plan.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// One side of a pack of faces, in the patch's traces.
template <class V>
class PackSide {
 public:
  using T = typename V::Scalar;

  // `first(lane)` is where a face's first point lies, and `step(lane)` how far on the next does.
  template <class First, class Step>
  SQUALL_INLINE PackSide(T* traces, int variable_stride, const First& first, const Step& step)
      : traces_(traces), variable_stride_(variable_stride) {
    for (int lane = 0; lane < V::lanes; ++lane) {
      places_.at[lane] = first(lane);
      steps_.at[lane] = step(lane);
      side_by_side_ &= first(lane) == first(0) + lane && step(lane) == step(0);
    }
  }

  SQUALL_INLINE State<V> load() const {
    const auto value = [&](int variable) {
      const T* values = traces_ + variable * variable_stride_;
      return side_by_side_ ? V::load(values + places_.at[0]) : V::gather(values, places_);
    };
    return {{value(0), value(1), value(2), value(3)}};
  }

  SQUALL_INLINE void store_and_advance(const State<V>& state) {
#pragma GCC unroll 4
    for (int variable = 0; variable < variable_count; ++variable) {
      T* values = traces_ + variable * variable_stride_;
      side_by_side_ ? state[variable].store(values + places_.at[0])
                    : state[variable].scatter(values, places_);
    }
    for (int lane = 0; lane < V::lanes; ++lane) places_.at[lane] += steps_.at[lane];
  }

 private:
  T* traces_;
  int variable_stride_;
  typename V::Places places_;
  typename V::Places steps_;
  bool side_by_side_ = true;  // as is common on a structured mesh
};

// Replaces the traces of a patch by the fluxes out of each element.
template <class V, class T>
[[gnu::noinline, gnu::flatten]] void solve_faces(const SimdPlan<T>& plan,
                                                 const PatchArguments<T>& arguments, Index patch,
                                                 T* traces, Prefetcher& prefetcher) {
  const PatchTables<T>& tables = arguments.tables;
  const Gas<V> gas{V(arguments.stage.gas.gamma)};
  const int n = plan.n;
  const int stride = plan.trace_stride();
  const int most_faces = plan.limits.faces(plan.element_faces);
  const PatchFace* all_faces = tables.faces + patch * most_faces;
  int count = most_faces;
  while (all_faces[count - 1].left() == PatchFace::unused) --count;

  const Index slab = tables.slab(patch);
  const int normals_to_a_face = slab < 0 ? 1 : n;
  const Vec2<T>* normals = slab < 0 ? tables.normals + patch * most_faces
                                    : tables.curved_normals + slab * most_faces * n;

  for (int first = 0; first < count; first += V::lanes) {
    // Lanes past the last face repeat it, and store the same values again.
    const auto number = [&](int lane) { return first + lane < count ? first + lane : count - 1; };
    const auto face = [&](int lane) { return all_faces[number(lane)]; };
    PackSide<V> left(
        traces, n * stride, [&](int lane) { return face(lane).left(); },
        [&](int /*lane*/) { return stride; });
    PackSide<V> right(
        traces, n * stride,
        [&](int lane) { return face(lane).right() + face(lane).right_point(0, n) * stride; },
        [&](int lane) { return face(lane).reversed() ? -stride : stride; });
    typename V::Places normal_places;
    for (int lane = 0; lane < V::lanes; ++lane) {
      normal_places.at[lane] = 2 * normals_to_a_face * number(lane);
    }

    Vec2<V> normal{};
    for (int point = 0; point < n; ++point) {
      if (point < normals_to_a_face) {
        normal = {V::gather(&normals[point].x, normal_places),
                  V::gather(&normals[point].y, normal_places)};
      }
      const State<V> flux =
          riemann_flux(arguments.stage.riemann_solver, gas, left.load(), right.load(), normal);
      prefetcher.tick();
      left.store_and_advance(flux);
      right.store_and_advance(-flux);
      prefetcher.tick();
    }
  }
}

}  // namespace squall
