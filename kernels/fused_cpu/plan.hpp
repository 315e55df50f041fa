// What the CPU's fused kernel is told about its elements, and the scratch memory that it needs.
#pragma once

#include "kernels/patch/tables.hpp"
#include "kernels/simd/lane_states.hpp"

namespace squall {

constexpr int max_simd_elements = 128;
constexpr unsigned every_face = 0xf;  // a bit for each

template <class T>
struct SimdPlan {
  int element_faces;
  int n;  // flux points to a face
  int points;
  bool aligned;  // a quadrilateral's flux points are the ends of its lines of solution points
  bool is_viscous;
  PatchLimits limits;
  const T* operators;

  // The patch's positions and faces, in whole packs.
  SQUALL_INLINE int side_packs(int lanes) const {
    return (limits.sides(element_faces) + lanes - 1) / lanes;
  }
  SQUALL_INLINE int face_packs(int lanes) const {
    return (limits.faces(element_faces) + lanes - 1) / lanes;
  }
};

// Calls visit(face, its number) for each of a patch's perimeter faces.
template <class T, class Visit>
SQUALL_INLINE void each_perimeter_face(const SimdPlan<T>& plan, const PatchTables<T>& tables,
                                       Index patch, const Visit& visit) {
  const int max_count = plan.limits.perimeter;
  const PerimeterFace* faces = tables.perimeter + patch * max_count;
  for (int i = 0; i < max_count && faces[i].read_slot != PerimeterFace::unused; ++i)
    visit(faces[i], i);
}

// States at the flux points of some packs of faces.
template <class V>
struct FaceValues {
  LaneStates<V>* first;
  int face_stride;
  int point_stride;

  SQUALL_INLINE LaneStates<V>& operator()(int face, int point) const {
    return first[face * face_stride + point * point_stride];
  }

  // By the number of a position or of a face.
  SQUALL_INLINE State<typename V::Scalar>& at(int item, int point) const {
    return reinterpret_cast<State<typename V::Scalar>*>(first + point * point_stride)[item];
  }

  // From values by position, in a patch of so many elements, to those of one pack of them by face.
  SQUALL_INLINE FaceValues of_pack(int pack, int elements) const {
    return {first + pack, elements / V::lanes, point_stride};
  }
};

// What meets at a flux point.
template <class V>
struct FaceSides {
  State<V> left;
  State<V> right;
  Vec2<V> normal;
};

template <class T>
struct PatchArguments;

// Takes a patch through a stage, and meanwhile fetches the one that is likely to come next.
template <class T>
using SimdStage = void (*)(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch,
                           int next, T* scratch);

}  // namespace squall
