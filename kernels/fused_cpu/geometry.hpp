// The metric terms of a pack of elements, of which any may be curved.
#pragma once

#include "kernels/fused_cpu/operators.hpp"
#include "kernels/fused_cpu/scratch.hpp"

namespace squall {

template <class V>
class PackGeometry {
 public:
  using T = typename V::Scalar;

  SQUALL_INLINE PackGeometry(const SimdPlan<T>& plan, const PatchTables<T>& tables, Index patch,
                             int pack)
      : plan_(plan),
        maps_(V::at(tables.straight_maps +
                    patch * StraightMap<T>::components * plan.limits.elements) +
              pack) {
    const Index curved_patch = tables.curved_patch(patch);
    if (curved_patch < 0) return;
    stored_ = reinterpret_cast<const Metric<V>*>(tables.curved_metrics) +
              (curved_patch * packs() + pack) * plan.points;
    flags_ = tables.is_curved + patch * plan.limits.elements + pack * V::lanes;
    for (int lane = 0; lane < V::lanes; ++lane) curved_ += flags_[lane];
  }

  // Returns the stored terms if every element is curved, and otherwise fills `room`.
  [[gnu::noinline, gnu::flatten]] const Metric<V>* at_points(Metric<V>* room) const {
    if (curved_ == V::lanes) return stored_;
    if (plan_.form.is_dense()) {
      fill_straight(op().position(0), plan_.points, room);
    } else {
      fill_lines(room);
    }
    if (curved_ == 0) return room;
    const auto is_curved = curved_lanes();
    for (int point = 0; point < plan_.points; ++point) {
      room[point] = {
          select(is_curved, stored_[point].rows, room[point].rows),
          select(is_curved, stored_[point].inverse_jacobian, room[point].inverse_jacobian)};
    }
    return room;
  }

  // Returns S, without J, at the rule's points. Its terms are polynomials of the solution's order,
  // so a curved element's are interpolated.
  [[gnu::noinline, gnu::flatten]] const Metric<V>* at_rule(const PackOperators<V>& operators,
                                                           const SimdScratch<V>& scratch) const {
    Metric<V>* const metrics = scratch.rule_metrics;
    const int count = plan_.form.rule_points;
    if (curved_ < V::lanes) fill_straight(op().volume_position(0), count, metrics, false);
    if (curved_ == 0) return metrics;
    State<V>* const terms = scratch.rule_states;
    for (int point = 0; point < plan_.points; ++point) {
      const auto& [xi, eta] = stored_[point].rows;
      terms[count + point] = {{xi.x, xi.y, eta.x, eta.y}};
    }
    operators.interpolate(plan_, terms + count, terms);
    const auto is_curved = curved_lanes();
    for (int point = 0; point < count; ++point) {
      const State<V>& s = terms[point];
      metrics[point].rows = select(
          is_curved, Tensor<V, 2>{{s[xi_x], s[xi_y]}, {s[eta_x], s[eta_y]}}, metrics[point].rows);
    }
    return metrics;
  }

 private:
  SQUALL_INLINE DenseOperators op() const { return {plan_.form, false}; }
  SQUALL_INLINE int packs() const { return plan_.limits.elements / V::lanes; }
  SQUALL_INLINE StraightMap<V> load_map() const { return StraightMap<V>::load(maps_, packs()); }

  SQUALL_INLINE typename V::Lanes curved_lanes() const {
    return V::from_lanes([&](int lane) { return flags_[lane]; }) >= V(1);
  }

  SQUALL_INLINE void fill_lines(Metric<V>* metrics) const {
    const StraightMap<V> map = load_map();
    const int n = plan_.n;
    const T* abscissae = plan_.operators + QuadOperators{n}.abscissa(0);
    for (int row = 0; row < n; ++row) {
      const V eta(abscissae[row]);
      for (int i = 0; i < n; ++i)
        *metrics++ = metric_of(map.along_xi(eta), map.along_eta(V(abscissae[i])));
    }
  }

  // The table has the points' coordinates from `positions` on.
  SQUALL_INLINE void fill_straight(int positions, int count, Metric<V>* metrics,
                                   bool with_jacobian = true) const {
    const StraightMap<V> map = load_map();
    if (plan_.element_faces == 3) {
      const Metric<V> metric = metric_of(map.a, map.b);
      for (int point = 0; point < count; ++point) metrics[point] = metric;
      return;
    }
    const T* at = plan_.operators + positions;
    for (int point = 0; point < count; ++point, at += 2) {
      const Metric<V> metric = metric_of(map.along_xi(V(at[1])), map.along_eta(V(at[0])));
      metrics[point].rows = metric.rows;
      if (with_jacobian) metrics[point].inverse_jacobian = metric.inverse_jacobian;
    }
  }

  const SimdPlan<T>& plan_;
  const V* maps_;
  const Metric<V>* stored_ = nullptr;
  const int* flags_ = nullptr;
  int curved_ = 0;  // This many lanes hold curved elements.
};

}  // namespace squall
