// The common fluxes of a pack of elements on the CPU.
//
// Both sides of a face compute its flux, from the same operands. That avoids scattering it to the
// other side's lane.
#pragma once

#include "kernels/simd/plan.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// Where the first value of a position lies in the traces. `Position` is an int, or one for each
// lane.
template <class V, class Position>
SQUALL_INLINE Position trace_index(Position position, int n) {
  const Position lane = position & (V::lanes - 1);
  return (position - lane) * (n * variable_count) + lane;
}

template <class V>
class PatchFaces {
 public:
  using T = typename V::Scalar;
  using Lane = typename V::Lane;
  using Lanes = typename V::Lanes;

  // `links` has room for every position of the patch.
  PatchFaces(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, Index patch, Lane* links)
      : plan_(plan), stage_(arguments.stage), links_(links) {
    const PatchTables<T>& tables = arguments.tables;
    const int most_faces = plan.limits.faces(plan.element_faces);
    const Index slab = tables.slab(patch);
    normals_to_a_face_ = slab < 0 ? 1 : plan.n;
    normals_ = slab < 0 ? tables.normals + patch * most_faces
                        : tables.curved_normals + slab * most_faces * plan.n;

    // An idle lane keeps an earlier patch's link, which is as good as any.
    const PatchFace* faces = tables.faces + patch * most_faces;
    for (int number = 0; number < most_faces; ++number) {
      const PatchFace face = faces[number];
      if (face.left() == PatchFace::unused) break;
      const Lane common = number << number_shift | (face.reversed() ? reversed_bit : 0);
      links[face.left()] = common | face.right() << position_shift | left_bit;
      links[face.right()] = common | face.left() << position_shift;
    }
  }

  // Gives the fluxes out of each element, [face][flux point].
  [[gnu::noinline, gnu::flatten]] void solve(const State<V>* traces, int pack, State<V>* fluxes,
                                             Prefetcher& prefetcher) const {
    const Gas<V> gas{V(stage_.gas.gamma)};
    const RiemannSolver solver = stage_.riemann_solver;
    const int n = plan_.n;
    const T* values = reinterpret_cast<const T*>(traces);
    const int normal_count = normals_to_a_face_;
    constexpr int stride = variable_count * V::lanes;
    const Lanes zero{};

    for (int face = 0; face < plan_.element_faces; ++face) {
      const int position = face * plan_.limits.elements + pack * V::lanes;
      const Lanes link = *reinterpret_cast<const Lanes*>(links_ + position);
      const Lanes is_left = (link & left_bit) != 0;
      const Lanes reversed = (link & reversed_bit) != 0;
      const V sign = select(is_left, V(1), V(-1));

      // Indices into the traces and the normals, and their steps from point to point.
      Lanes other =
          trace_index<V>(link >> position_shift & position_mask, n) + (reversed & (n - 1) * stride);
      const Lanes other_step = reversed ? zero - stride : zero + stride;
      const Lanes backwards = reversed & ~is_left;
      Lanes normal_at =
          2 * ((link >> number_shift) * normal_count + (backwards & (normal_count - 1)));
      const Lanes normal_step = backwards ? zero - 2 : zero + 2;

      Vec2<V> normal{V(0), V(0)};
      for (int point = 0; point < n; ++point, other += other_step, normal_at += normal_step) {
        if (point < normal_count) {
          normal = {V::gather(&normals_->x, normal_at), V::gather(&normals_->y, normal_at)};
        }
        const auto across = [&](int variable) {
          return V::gather(values + variable * V::lanes, other);
        };
        const State<V> outside{{across(0), across(1), across(2), across(3)}};
        const State<V> inside = traces[position / V::lanes * n + point];
        *fluxes++ = sign * riemann_flux(solver, gas, select(is_left, inside, outside),
                                        select(is_left, outside, inside), normal);
        prefetcher.tick();
      }
    }
  }

 private:
  // A link holds the face's number, the position across it, and two flags.
  static constexpr int left_bit = 1;
  static constexpr int reversed_bit = 2;
  static constexpr int position_shift = 2;
  static constexpr int position_mask = 0x3fff;
  static constexpr int number_shift = 16;

  const SimdPlan<T>& plan_;
  const StageArguments<T>& stage_;
  const Lane* links_;
  const Vec2<T>* normals_;
  int normals_to_a_face_;
};

}  // namespace squall
