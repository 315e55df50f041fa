// The common fluxes of a patch on the CPU.
//
// Each is computed once, with a face to a lane, and then gathered by the elements on either side:
// gathering is much cheaper than scattering.
#pragma once

#include "kernels/simd/links.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// Returns the number of faces. An idle lane keeps an earlier patch's link, which is as good as any.
template <class V>
SQUALL_INLINE int link_faces(const PatchFace* faces, int most, const SimdScratch<V> scratch) {
  int number = 0;
  for (; number < most && faces[number].left() != PatchFace::unused; ++number) {
    const PatchFace face = faces[number];
    const int right = Link::right | (face.reversed() ? Link::reversed : 0);
    scratch.lefts[number] = face.left() << Link::flag_bits;
    scratch.rights[number] = face.right() << Link::flag_bits | right;
    scratch.links[face.left()] = number << Link::flag_bits;
    scratch.links[face.right()] = number << Link::flag_bits | right;
  }
  return number;
}

// From the scratch's traces to its face fluxes. Returns the number of packs of them.
template <class V, class T>
[[gnu::noinline, gnu::flatten]] int solve_faces(const SimdPlan<T>& plan,
                                                const PatchArguments<T>& arguments, Index patch,
                                                const SimdScratch<V> scratch,
                                                Prefetcher& prefetcher) {
  using Lanes = typename V::Lanes;
  struct Operands {
    State<V> left;
    State<V> right;
    Vec2<V> normal;
  };

  const int n = plan.n;
  const int most = plan.limits.faces(plan.element_faces);
  const int faces = link_faces(arguments.tables.faces + patch * most, most, scratch);
  const int packs = (faces + V::lanes - 1) / V::lanes;
  const int slab = arguments.tables.slab(patch);
  const Vec2<T>* normals = arguments.tables.normals_of(patch, slab, most, n);
  const int normal_stride = slab < 0 ? 2 : 2 * n;
  const Lanes last_normal = Lanes{} + normal_stride * (faces - 1);
  const Gas<V> gas{V(arguments.stage.gas.gamma)};

  with_riemann_solver(arguments.stage.riemann, [&](const auto& flux) {
    Lanes at = normal_stride * V::lane_numbers();
    const auto normal = [&](int point) -> Vec2<V> {
      return {V::gather(&normals[point].x, at), V::gather(&normals[point].y, at)};
    };
    for (int pack = 0; pack < packs; ++pack, at += normal_stride * V::lanes) {
      at = at < last_normal ? at : last_normal;
      Walk<V> lefts(scratch.traces, scratch.lefts + pack * V::lanes, n);
      Walk<V> rights(scratch.traces, scratch.rights + pack * V::lanes, n);

      // A flux is a long chain of dependent operations, so the next one's gathers go ahead of it.
      Operands next{lefts.next(), rights.next(), normal(0)};
      for (int point = 0; point < n; ++point) {
        const Operands now = next;
        if (point + 1 < n) {
          next = {lefts.next(), rights.next(), slab < 0 ? now.normal : normal(point + 1)};
        }
        scratch.face_fluxes(pack, point) = flux(gas, now.left, now.right, now.normal);
        prefetcher.tick();
      }
    }
  });
  return packs;
}

}  // namespace squall
