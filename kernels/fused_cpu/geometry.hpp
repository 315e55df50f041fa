// The metric terms of a pack of elements, of which any may be curved.
#pragma once

#include "kernels/fused_cpu/plan.hpp"
#include "kernels/patch/operators.hpp"

namespace squall {

template <class V, class T>
SQUALL_INLINE void straight_metrics(const SimdPlan<T>& plan, const StraightMap<V>& map,
                                    Metric<V>* metrics) {
  const int n = plan.n;
  if (plan.element_faces == 3) {
    const Metric<V> metric = metric_of(map.a, map.b);
    for (int point = 0, points = plan.points; point < points; ++point) metrics[point] = metric;
    return;
  }
  const T* abscissae = plan.operators + QuadOperators{n}.abscissa(0);
  for (int row = 0; row < n; ++row) {
    const V eta(abscissae[row]);
    for (int i = 0; i < n; ++i) {
      *metrics++ = metric_of(map.along_xi(eta), map.along_eta(V(abscissae[i])));
    }
  }
}

// Returns the stored terms if every element is curved, and otherwise fills `scratch`.
template <class V, class T>
[[gnu::noinline, gnu::flatten]] const Metric<V>* pack_metrics(const SimdPlan<T>& plan,
                                                              const PatchTables<T>& tables,
                                                              Index patch, int pack,
                                                              Metric<V>* scratch) {
  const int elements = plan.limits.elements;
  const int packs = elements / V::lanes;
  const Index curved_patch = tables.curved_patch(patch);
  const Metric<V>* stored = nullptr;
  const int* flags = nullptr;
  if (curved_patch >= 0) {
    stored = reinterpret_cast<const Metric<V>*>(tables.curved_metrics) +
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
    scratch[point] = {
        select(is_curved, stored[point].rows, scratch[point].rows),
        select(is_curved, stored[point].inverse_jacobian, scratch[point].inverse_jacobian)};
  }
  return scratch;
}

}  // namespace squall
