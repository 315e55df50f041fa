// The description of the elements that the CPU's fused kernel is given, and its views of faces.
#pragma once

#include "kernels/patch/operators.hpp"
#include "kernels/patch/tables.hpp"
#include "kernels/simd/lane_states.hpp"

namespace squall {

constexpr int max_simd_elements = 128;
constexpr unsigned every_face = 0xf;  // The mask has a bit for each face.

template <class T>
struct SimdPlan {
  ElementForm form;
  bool is_viscous;
  PatchLimits limits;
  const T* operators;

  int element_faces = form.faces;
  int n = form.face_points;
  int points = form.points();
  int rule_line_points = form.rule_line_points();

  SQUALL_INLINE QuadOperators line_operators() const { return {n, rule_line_points}; }

  // A patch's sides and faces are counted in whole packs.
  SQUALL_INLINE int side_packs(int lanes) const {
    return (limits.sides(element_faces) + lanes - 1) / lanes;
  }
  SQUALL_INLINE int face_packs(int lanes) const {
    return (limits.faces(element_faces) + lanes - 1) / lanes;
  }
};

// Calls visit(face, its index) for each of a patch's perimeter faces.
template <class T, class Visit>
SQUALL_INLINE void each_perimeter_face(const SimdPlan<T>& plan, const PatchTables<T>& tables,
                                       Index patch, const Visit& visit) {
  const int max_count = plan.limits.perimeter;
  const PerimeterFace* faces = tables.perimeter + patch * max_count;
  for (int i = 0; i < max_count && faces[i].read_slot != PerimeterFace::unused; ++i)
    visit(faces[i], i);
}

// Addresses the states at the flux points of some packs of faces.
template <class V>
struct FaceValues {
  LaneStates<V>* first;
  int face_stride;
  int point_stride;

  SQUALL_INLINE LaneStates<V>& operator()(int face, int point) const {
    return first[face * face_stride + point * point_stride];
  }

  // Returns one state. `item` is the index of a side or of a face.
  SQUALL_INLINE State<typename V::Scalar>& at(int item, int point) const {
    return reinterpret_cast<State<typename V::Scalar>*>(first + point * point_stride)[item];
  }

  // Narrows values by side, in a patch of capacity `elements`, to one pack's values by face.
  SQUALL_INLINE FaceValues of_pack(int pack, int elements) const {
    return {first + pack, elements / V::lanes, point_stride};
  }
};

// Holds the two states that meet at a flux point, and the normal there.
template <class V>
struct FaceSides {
  State<V> left;
  State<V> right;
  Vec2<V> normal;
};

template <class T>
struct PatchArguments;

// A SimdStage takes a patch through a stage, and meanwhile prefetches the likely next patch.
template <class T>
using SimdStage = void (*)(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch,
                           int next, T* scratch);

}  // namespace squall
