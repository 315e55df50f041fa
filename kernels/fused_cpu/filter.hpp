// The entropy filter at the end of a stage, for a pack of elements on the CPU.
#pragma once

#include "kernels/filter/element_filter.hpp"
#include "kernels/fused_cpu/lane_team.hpp"
#include "kernels/fused_cpu/plan.hpp"
#include "kernels/patch/arguments.hpp"

namespace squall {

// Filters the first `elements` elements of the pack that starts at `storage_index`, and stores
// their minima. `traces` are those of `solution`. Returns whether any element changed.
template <class V, int MaxOrder, class T>
[[gnu::noinline, gnu::flatten]] bool filter_pack(const SimdPlan<T>& plan,
                                                 const StageArguments<T>& stage,
                                                 Index storage_index, int elements, const V& bounds,
                                                 State<V>* solution, FaceValues<V> traces) {
  V& minima = *reinterpret_cast<V*>(stage.filter.minima + storage_index);
  minima = bounds;
  if (stage.filter.pass == FilterPass::defer) return false;

  const Gas<V> gas{V(stage.gas.gamma)};
  FilteredValues<V> found = FilteredValues<V>::unbounded();
  for (int point = 0; point < plan.points; ++point)
    found.lower_to(FilteredValues<V>::of(gas, solution[point]));
  for (int i = 0; i < stage.filter.check_points - plan.points; ++i) {
    found.lower_to(FilteredValues<V>::of(gas, traces(i / plan.n, i % plan.n).load()));
  }
  minima = found.entropy;

  const typename V::Lanes fails = found.is_below(stage.filter.floor(bounds));
  using Filter = ElementFilter<T, LaneTeam<V>, ModeCounts{4, MaxOrder}>;
  typename Filter::Scratch scratch;
  const Filter filter(stage.filter, stage.gas, {plan.element_faces, plan.form.order}, scratch);
  bool changed = false;
  for (int lane = 0; lane < elements && lane < V::lanes; ++lane) {
    if (fails[lane] == 0) continue;
    const auto values = [&](int point) { return reinterpret_cast<T*>(solution + point) + lane; };
    stage.filter.minima[storage_index + lane] = filter.run(
        storage_index + lane, bounds[lane],
        [&](int point) { return load_state(values(point), V::lanes); },
        [&](int point, const State<T>& u) { store_state(values(point), V::lanes, u); });
    changed = true;
  }
  return changed;
}

}  // namespace squall
