// The common fluxes of a patch on the CPU.
//
// Each flux is computed once, with one face to a lane, and then gathered by the two elements that
// meet there: gathering is much cheaper than scattering.
#pragma once

#include "kernels/fused_cpu/links.hpp"
#include "kernels/fused_cpu/scratch.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

template <class T>
SQUALL_INLINE const PatchFace* patch_faces(const SimdPlan<T>& plan, const PatchTables<T>& tables,
                                           Index patch) {
  return tables.faces + patch * plan.limits.faces(plan.element_faces);
}

// Copies slots to the sides beyond the perimeter, and calls note(the patch's own side) for each.
template <class V, class T, class Note>
SQUALL_INLINE void receive_slots(const SimdPlan<T>& plan, const PatchTables<T>& tables, Index patch,
                                 const SlotSet<T> slots, const FaceValues<V> values,
                                 const Note& note) {
  const int n = plan.n;
  const int first_side = plan.element_faces * plan.limits.elements;
  each_perimeter_face(plan, tables, patch, [&](const PerimeterFace& face, int number) {
    note(face.side);
    const State<T>* slot = slots.face(face.read_slot);
    for (int point = 0; point < n; ++point) values.at(first_side + number, point) = slot[point];
  });
}

// Gathers the normals of a pack of faces. A lane past the end of the table repeats the first face.
template <class V>
struct PackNormals {
  using T = typename V::Scalar;

  SQUALL_INLINE PackNormals(const SimdPlan<T>& plan, const PatchTables<T>& tables, Index patch,
                            int pack) {
    const int curved_patch = tables.curved_patch(patch);
    const int max_count = plan.limits.faces(plan.element_faces);
    vary = curved_patch >= 0;
    normals = tables.normals_of(patch, curved_patch, max_count, plan.n);
    const typename V::Lanes faces = V::lane_numbers() + pack * V::lanes;
    offsets = (faces < max_count) & (faces * (vary ? 2 * plan.n : 2));
  }

  SQUALL_INLINE Vec2<V> at(int point) const {
    return {V::gather(&normals[point].x, offsets), V::gather(&normals[point].y, offsets)};
  }

  bool vary;  // The normals vary along a face only in a curved patch.
  const Vec2<T>* normals;
  typename V::Lanes offsets;
};

// Links faces to their sides and back, and returns the number of packs of faces. An idle lane keeps
// an earlier patch's link, which is as good as any.
template <class V, class T>
[[gnu::noinline, gnu::flatten]] int link_faces(const SimdPlan<T>& plan,
                                               const PatchArguments<T>& arguments, Index patch,
                                               const SimdScratch<V> scratch) {
  const PatchFace* const faces = patch_faces(plan, arguments.tables, patch);
  const int max_count =
      std::min(plan.limits.faces(plan.element_faces), arguments.extent(patch).faces);
  int number = 0;
  for (; number < max_count && faces[number].left() != PatchFace::unused; ++number) {
    const PatchFace face = faces[number];
    const int right = Link::right | (face.reversed() ? Link::reversed : 0);
    scratch.lefts[number] = face.left() << Link::flag_bits;
    scratch.rights[number] = face.right() << Link::flag_bits | right;
    scratch.links[face.left()] = number << Link::flag_bits;
    scratch.links[face.right()] = number << Link::flag_bits | right;
  }
  return (number + V::lanes - 1) / V::lanes;
}

// Gathers both sides of a pack of faces from the scratch's traces, point after point.
template <class V>
class SidesWalk {
 public:
  using T = typename V::Scalar;

  SQUALL_INLINE SidesWalk(const SimdPlan<T>& plan, const PatchTables<T>& tables, Index patch,
                          int pack, const SimdScratch<V>& scratch)
      : normals_(plan, tables, patch, pack),
        lefts_(scratch.traces, scratch.lefts + pack * V::lanes, plan.n),
        rights_(scratch.traces, scratch.rights + pack * V::lanes, plan.n) {}

  SQUALL_INLINE FaceSides<V> first() { return {lefts_.next(), rights_.next(), normals_.at(0)}; }

  SQUALL_INLINE FaceSides<V> next(int point, const FaceSides<V>& previous) {
    return {lefts_.next(), rights_.next(), normals_.vary ? normals_.at(point) : previous.normal};
  }

 private:
  PackNormals<V> normals_;
  Walk<V> lefts_;
  Walk<V> rights_;
};

// Computes the inviscid common fluxes of `packs` packs of faces from the scratch's traces.
template <class V, class T>
[[gnu::noinline, gnu::flatten]] void find_common_fluxes(const SimdPlan<T>& plan,
                                                        const PatchArguments<T>& arguments,
                                                        Index patch, int packs,
                                                        const SimdScratch<V> scratch,
                                                        Prefetcher& prefetcher) {
  const int n = plan.n;
  const Gas<V> gas{V(arguments.stage.gas.gamma)};
  with_riemann_solver(arguments.stage.riemann, [&](const auto& flux) {
    for (int pack = 0; pack < packs; ++pack) {
      SidesWalk<V> walk(plan, arguments.tables, patch, pack, scratch);

      // A flux is a long chain of dependent operations, so the next one's gathers go ahead of it.
      FaceSides<V> next = walk.first();
      for (int point = 0; point < n; ++point) {
        const FaceSides<V> now = next;
        if (point + 1 < n) next = walk.next(point + 1, now);
        scratch.face_fluxes(pack, point).store(flux(gas, now.left, now.right, now.normal));
        prefetcher.tick();
      }
    }
  });
}

}  // namespace squall
