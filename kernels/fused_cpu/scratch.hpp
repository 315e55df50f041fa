// The working memory of one thread of the CPU's fused kernel.
#pragma once

#include "kernels/fused_cpu/plan.hpp"

namespace squall {

// Holds the offset of each array of a SimdScratch, and the size of them all, counted in packs.
struct ScratchLayout {
  template <class T>
  SQUALL_INLINE ScratchLayout(const SimdPlan<T>& plan, int lanes) {
    const int side_states = plane_variables * plan.side_packs(lanes) * plan.n;
    const int face_points = plan.face_packs(lanes) * plan.n;
    const int element_states = plane_variables * plan.points;
    traces = take(side_states);
    face_fluxes = take(plane_variables * face_points);
    divergence = take(element_states);
    metrics = take(metric_components * plan.points);
    links = take(plan.side_packs(lanes));
    lefts = take(plan.face_packs(lanes));
    rights = take(plan.face_packs(lanes));
    volume_fluxes = take(2 * plane_variables * plan.form.volume_points() *
                         (plan.is_viscous ? plan.limits.elements / lanes : 1));
    rule_states = take(3 * plane_variables * plan.form.rule_points + element_states);
    rule_metrics = take(metric_components * plan.form.rule_points);
    if (!plan.is_viscous) return;
    gradient = take(2 * element_states + plane_variables * plan.n);
    gradient_x = take(side_states);
    gradient_y = take(side_states);
    common_solutions = take(plane_variables * face_points);
    sides = take((2 * plane_variables + 2) * face_points);
    epsilons = take(plan.side_packs(lanes));
  }

  SQUALL_INLINE int take(int packs) { return (size += packs) - packs; }

  int size = 0;
  int traces, face_fluxes, divergence, metrics, links, lefts, rights;
  int volume_fluxes, rule_states, rule_metrics;
  int gradient = 0, gradient_x = 0, gradient_y = 0, common_solutions = 0, sides = 0;
  int epsilons = 0;
};

// Points to the arrays in a thread's working memory, for packs of type V.
template <class V>
struct SimdScratch {
  using T = typename V::Scalar;
  using Lane = typename V::Lane;

  SimdScratch(const SimdPlan<T>& plan, T* memory) {
    const ScratchLayout at(plan, V::lanes);
    V* const packs = reinterpret_cast<V*>(memory);
    const auto by_side = [&](int offset) {
      return FaceValues<V>{reinterpret_cast<LaneStates<V>*>(packs + offset), 1,
                           plan.side_packs(V::lanes)};
    };
    const auto by_face = [&](int offset) {
      return FaceValues<V>{by_side(offset).first, 1, plan.face_packs(V::lanes)};
    };
    traces = by_side(at.traces);
    face_fluxes = by_face(at.face_fluxes);
    divergence = reinterpret_cast<State<V>*>(packs + at.divergence);
    metrics = reinterpret_cast<Metric<V>*>(packs + at.metrics);
    links = reinterpret_cast<Lane*>(packs + at.links);
    lefts = reinterpret_cast<Lane*>(packs + at.lefts);
    rights = reinterpret_cast<Lane*>(packs + at.rights);
    volume_fluxes = reinterpret_cast<State<V>*>(packs + at.volume_fluxes);
    rule_states = reinterpret_cast<State<V>*>(packs + at.rule_states);
    rule_metrics = reinterpret_cast<Metric<V>*>(packs + at.rule_metrics);
    if (!plan.is_viscous) return;
    gradient = reinterpret_cast<State<V>*>(packs + at.gradient);
    gradient_x = by_side(at.gradient_x);
    gradient_y = by_side(at.gradient_y);
    common_solutions = by_face(at.common_solutions);
    sides = reinterpret_cast<FaceSides<V>*>(packs + at.sides);
    epsilons = packs + at.epsilons;
  }

  FaceValues<V> traces;  // The traces go by side: first the input's, then the output's.
  FaceValues<V> face_fluxes;

  // The divergence and the metrics hold one pack of elements.
  State<V>* divergence;
  Metric<V>* metrics;

  Lane* links;  // These lead from each side to its face.
  Lane* lefts;  // `lefts` and `rights` lead from each face to its sides.
  Lane* rights;

  State<V>* volume_fluxes;  // [xi, eta][volume point]; a viscous stage keeps those of every pack.
  State<V>* rule_states;    // This has room for a pack's states and gradients at the rule's points.
  Metric<V>* rule_metrics;

  // Only viscous stages use the remaining arrays.
  State<V>* gradient = nullptr;  // [component][point], for one pack, and room for a face
  FaceValues<V> gradient_x{};    // [side]
  FaceValues<V> gradient_y{};
  FaceValues<V> common_solutions{};  // [face]
  FaceSides<V>* sides = nullptr;     // [pack of faces][point]
  V* epsilons = nullptr;             // [side]: the artificial viscosity
};

}  // namespace squall
