// The metric terms of a pack of elements, of which any may be curved.
#pragma once

#include "kernels/fused_cpu/plan.hpp"
#include "kernels/patch/operators.hpp"

namespace squall {

// At one solution point, in the order of MetricComponent.
template <class V>
struct PackMetric {
  V components[metric_components];

  SQUALL_INLINE Vec2<V> xi() const { return {components[xi_x], components[xi_y]}; }
  SQUALL_INLINE Vec2<V> eta() const { return {components[eta_x], components[eta_y]}; }

  SQUALL_INLINE void set(const Vec2<V>& xi, const Vec2<V>& eta, const V& inverse) {
    components[xi_x] = xi.x;
    components[xi_y] = xi.y;
    components[eta_x] = eta.x;
    components[eta_y] = eta.y;
    components[inverse_jacobian] = inverse;
  }
};

template <class V, class T>
SQUALL_INLINE void straight_metrics(const SimdPlan<T>& plan, const StraightMap<V>& map,
                                    PackMetric<V>* metrics) {
  const int n = plan.n;
  if (plan.element_faces == 3) {
    const V inverse = reciprocal(cross(map.a, map.b));
    for (int point = 0, points = plan.points; point < points; ++point) {
      metrics[point].set(metric_xi(map.b), metric_eta(map.a), inverse);
    }
    return;
  }
  const T* abscissae = plan.operators + QuadOperators{n}.abscissa(0);
  for (int row = 0; row < n; ++row) {
    const V eta(abscissae[row]);
    for (int i = 0; i < n; ++i) {
      const V xi(abscissae[i]);
      (metrics++)->set(metric_xi(map.along_eta(xi)), metric_eta(map.along_xi(eta)),
                       reciprocal(map.jacobian(xi, eta)));
    }
  }
}

// Returns the stored terms if every element is curved, and otherwise fills `scratch`.
template <class V, class T>
[[gnu::noinline, gnu::flatten]] const PackMetric<V>* pack_metrics(const SimdPlan<T>& plan,
                                                                  const PatchTables<T>& tables,
                                                                  Index patch, int pack,
                                                                  PackMetric<V>* scratch) {
  const int elements = plan.limits.elements;
  const int packs = elements / V::lanes;
  const Index curved_patch = tables.curved_patch(patch);
  const PackMetric<V>* stored = nullptr;
  const int* flags = nullptr;
  if (curved_patch >= 0) {
    stored = reinterpret_cast<const PackMetric<V>*>(tables.curved_metrics) +
             (curved_patch * packs + pack) * plan.points;
    flags = tables.is_curved + patch * elements + pack * V::lanes;
    int curved = 0;
    for (int lane = 0; lane < V::lanes; ++lane) curved += flags[lane];
    if (curved == V::lanes) return stored;
  }

  const T* maps = tables.straight_maps + patch * StraightMap<T>::components * elements;
  straight_metrics(plan, StraightMap<V>::load(V::at(maps) + pack, packs), scratch);
  if (curved_patch < 0) return scratch;

  const auto is_curved = V::from_lanes([&](int lane) { return flags[lane]; }) >= V(1);
  for (int point = 0; point < plan.points; ++point) {
    for (int i = 0; i < metric_components; ++i) {
      V& component = scratch[point].components[i];
      component = select(is_curved, stored[point].components[i], component);
    }
  }
  return scratch;
}

}  // namespace squall
