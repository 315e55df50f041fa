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
    fill_straight<false>(room);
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
    if (curved_ < V::lanes) fill_straight<true>(metrics);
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
  SQUALL_INLINE int packs() const { return plan_.limits.elements / V::lanes; }

  SQUALL_INLINE typename V::Lanes curved_lanes() const {
    return V::from_lanes([&](int lane) { return flags_[lane]; }) >= V(1);
  }

  template <bool AtRule>
  SQUALL_INLINE void fill_straight(Metric<V>* metrics) const {
    const StraightMap<V> map = StraightMap<V>::load(maps_, packs());
    const auto fill = [&](T xi, T eta) {
      const Metric<V> metric = metric_of(map.along_xi(V(eta)), map.along_eta(V(xi)));
      if constexpr (!AtRule) metrics->inverse_jacobian = metric.inverse_jacobian;
      metrics++->rows = metric.rows;
    };
    const int count = AtRule ? plan_.form.rule_points : plan_.points;
    if (plan_.element_faces == 3) {
      const Metric<V> metric = metric_of(map.a, map.b);
      for (int point = 0; point < count; ++point) metrics[point] = metric;
    } else if (plan_.form.is_dense()) {
      const T* at =
          plan_.operators + DenseOperators{plan_.form, false}.position(AtRule ? plan_.points : 0);
      for (int point = 0; point < count; ++point, at += 2) fill(at[0], at[1]);
    } else {
      const QuadOperators op = plan_.line_operators();
      const int n = AtRule ? op.q : op.n;
      const T* abscissae = plan_.operators + (AtRule ? op.rule_abscissa(0) : op.abscissa(0));
      for (int row = 0; row < n; ++row) {
        const T eta = abscissae[row];
        for (int i = 0; i < n; ++i) fill(abscissae[i], eta);
      }
    }
  }

  const SimdPlan<T>& plan_;
  const V* maps_;
  const Metric<V>* stored_ = nullptr;
  const int* flags_ = nullptr;
  int curved_ = 0;  // This many lanes hold curved elements.
};

}  // namespace squall
