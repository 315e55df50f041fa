// What the CPU's fused kernel is told about its elements, and the scratch memory that it needs.
#pragma once

#include "kernels/fused_cpu/lane_states.hpp"
#include "kernels/patch/tables.hpp"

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

  // The size of a SimdScratch.
  SQUALL_INLINE int scratch_values(int lanes) const {
    const int viscous = (2 * side_packs(lanes) + 3 * face_packs(lanes)) * n +
                        2 * points * (1 + limits.elements / lanes);
    const int states =
        (side_packs(lanes) + face_packs(lanes)) * n + points + (is_viscous ? viscous : 0);
    const int links = side_packs(lanes) + 2 * face_packs(lanes);
    const int normals = is_viscous ? 2 * face_packs(lanes) * n : 0;
    return lanes * (variable_count * states + metric_components * points + links + normals);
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

// A thread's working memory, for packs of type V.
template <class V>
struct SimdScratch {
  using T = typename V::Scalar;
  using Lane = typename V::Lane;

  SimdScratch(const SimdPlan<T>& plan, T* memory)
      : traces{reinterpret_cast<LaneStates<V>*>(memory), 1, plan.side_packs(V::lanes)},
        face_fluxes{&traces(0, plan.n), 1, plan.face_packs(V::lanes)},
        divergence(reinterpret_cast<State<V>*>(&face_fluxes(0, plan.n))),
        metrics(reinterpret_cast<V*>(divergence + plan.points)),
        links(reinterpret_cast<Lane*>(metrics + metric_components * plan.points)),
        lefts(links + plan.side_packs(V::lanes) * V::lanes),
        rights(lefts + plan.face_packs(V::lanes) * V::lanes) {
    if (!plan.is_viscous) return;
    gradient = reinterpret_cast<State<V>*>(rights + plan.face_packs(V::lanes) * V::lanes);
    gradient_x = {reinterpret_cast<LaneStates<V>*>(gradient + 2 * plan.points), 1,
                  traces.point_stride};
    gradient_y = {&gradient_x(0, plan.n), 1, traces.point_stride};
    common_solutions = {&gradient_y(0, plan.n), 1, face_fluxes.point_stride};
    sides = reinterpret_cast<FaceSides<V>*>(&common_solutions(0, plan.n));
    volume_fluxes = reinterpret_cast<State<V>*>(sides + plan.face_packs(V::lanes) * plan.n);
  }

  FaceValues<V> traces;  // by position: the input's, then the output's
  FaceValues<V> face_fluxes;

  // For one pack of elements.
  State<V>* divergence;
  V* metrics;

  Lane* links;  // from each position to its face
  Lane* lefts;  // from each face to its positions
  Lane* rights;

  // For the Navier-Stokes equations.
  State<V>* gradient = nullptr;  // of one pack: every point's first component, then its second
  FaceValues<V> gradient_x{};    // by position
  FaceValues<V> gradient_y{};
  FaceValues<V> common_solutions{};   // by face
  FaceSides<V>* sides = nullptr;      // [pack of faces][point]
  State<V>* volume_fluxes = nullptr;  // [pack][xi, eta][point]
};

template <class T>
struct PatchArguments;

// Takes a patch through a stage, and meanwhile fetches the one that is likely to come next.
template <class T>
using SimdStage = void (*)(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch,
                           int next, T* scratch);

}  // namespace squall
