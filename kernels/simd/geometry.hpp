// The metric terms of a pack of elements, of which any may be curved.
#pragma once

#include "kernels/fused/operators.hpp"
#include "kernels/simd/plan.hpp"

namespace squall {

template <class V>
class PackGeometry {
 public:
  using T = typename V::Scalar;

  // [component][point][lane], or null if the patch has no slab.
  SQUALL_INLINE static const T* stored_metrics(const SimdPlan<T>& plan,
                                               const PatchTables<T>& tables, Index patch,
                                               int pack) {
    const Index slab = tables.slab(patch);
    if (slab < 0) return nullptr;
    const Index first_element = slab * plan.limits.elements + pack * V::lanes;
    return tables.curved_metrics + first_element * metric_components * plan.points;
  }

  SQUALL_INLINE PackGeometry(const SimdPlan<T>& plan, const PatchTables<T>& tables, Index patch,
                             int pack)
      : plan_(plan), stored_(V::at(stored_metrics(plan, tables, patch, pack))) {
    const int elements = plan.limits.elements;
    if (stored_ != nullptr) {
      const int* flags = tables.is_curved + patch * elements + pack * V::lanes;
      for (int lane = 0; lane < V::lanes; ++lane) curved_lanes_ += flags[lane];
      curved_ = V::from_lanes([&](int lane) { return flags[lane]; }) >= V(1);
    }
    if (curved_lanes_ < V::lanes) {
      const T* maps = tables.straight_maps + patch * StraightMap<T>::components * elements;
      map_ = StraightMap<V>::load(V::at(maps) + pack, elements / V::lanes);
    }
  }

  // Calls visit(point, S's xi row, S's eta row) for each solution point.
  template <class Visit>
  SQUALL_INLINE void each_metric(const Visit& visit) const {
    each_point([&](int point, const V& xi, const V& eta) {
      visit(point, blend(xi_x, point, metric_xi(map_.along_eta(xi))),
            blend(eta_x, point, metric_eta(map_.along_xi(eta))));
    });
  }

  // Calls visit(point, 1/J) for each solution point.
  template <class Visit>
  SQUALL_INLINE void each_inverse_jacobian(const Visit& visit) const {
    const bool varies = plan_.element_faces == 4 && curved_lanes_ < V::lanes;
    V straight = reciprocal(cross(map_.a, map_.b));
    each_point([&](int point, const V& xi, const V& eta) {
      if (varies) straight = reciprocal(map_.jacobian(xi, eta));
      visit(point, blend_one(inverse_jacobian, point, straight));
    });
  }

 private:
  // With its reference coordinates. A triangle has no twist, so any finite numbers will do there.
  template <class Visit>
  SQUALL_INLINE void each_point(const Visit& visit) const {
    const T* abscissae = plan_.operators + QuadOperators{plan_.n}.abscissa(0);
    const int n = plan_.n;
    const int points = plan_.points;
    for (int point = 0, row = 0; point < points; ++row) {
      for (int i = 0; i < n && point < points; ++i)
        visit(point++, V(abscissae[i]), V(abscissae[row]));
    }
  }

  SQUALL_INLINE V blend_one(int component, int point, const V& straight) const {
    if (curved_lanes_ == 0) return straight;
    return select(curved_, stored_[component * plan_.points + point], straight);
  }

  SQUALL_INLINE Vec2<V> blend(int first, int point, const Vec2<V>& straight) const {
    return {blend_one(first, point, straight.x), blend_one(first + 1, point, straight.y)};
  }

  const SimdPlan<T> plan_;
  const V* stored_;
  int curved_lanes_ = 0;
  typename V::Mask curved_{};
  StraightMap<V> map_{};
};

}  // namespace squall
