// A whole Runge-Kutta stage for a patch of either shape, on one CPU core.
//
// Values are stored [patch][pack][point][component][lane], with one element to a lane.
#pragma once

#include "kernels/fused_cpu/faces.hpp"
#include "kernels/fused_cpu/filter.hpp"
#include "kernels/fused_cpu/geometry.hpp"
#include "kernels/fused_cpu/operators.hpp"
#include "kernels/fused_cpu/prefetch_list.hpp"
#include "kernels/fused_cpu/viscous.hpp"
#include "kernels/simd/pack.hpp"
#include "kernels/update.hpp"

namespace squall {

template <class V, int MaxOrder>
class SimdPatch {
 public:
  using T = typename V::Scalar;

  // This function is the SimdStage that the device calls.
  static void run(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, int next,
                  T* scratch) {
    SimdPatch kernel(plan, arguments, patch, scratch);
    list_prefetches<V>(plan, arguments, patch, next, kernel.packs_, kernel.prefetcher_);
    kernel.run_stage();
  }

 private:
  static constexpr int lanes = V::lanes;
  static_assert(2 * 4 * max_simd_elements * plane_variables * max_face_points <= 1 << 16,
                "a Walk's offsets must reach the traces on both sides of every element's faces");

  SimdPatch(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, T* scratch)
      : plan_(plan),
        arguments_(arguments),
        operators_(pack_operators<V>(plan.form)),
        patch_(patch),
        packs_(packs_for(arguments.extent(patch).read_elements)),
        scratch_(plan, scratch) {}

  int packs_for(int elements) const {
    return (std::min(elements, arguments_.tables.sizes[patch_]) + lanes - 1) / lanes;
  }

  void run_stage() {
    const StageArguments<T>& stage = arguments_.stage;
    for (int pack = 0; pack < packs_; ++pack) extrapolate(stage.registers.input, pack, every_face);
    if (is_filtered()) find_bounds();
    if (stage.registers.update == Update::none) {
      for (int pack = 0; pack < packs_ && is_filtered(); ++pack) filter(pack);
      return publish_traces();
    }

    receive_traces();
    const int face_packs = link_faces(plan_, arguments_, patch_, scratch_);
    if (plan_.is_viscous) {
      find_viscous_fluxes(face_packs);
      if (stage.viscous.is_gradient_pass()) return;
    } else {
      find_common_fluxes(plan_, arguments_, patch_, face_packs, scratch_, prefetcher_);
    }
    operators_.align(plan_, scratch_.face_fluxes, face_packs);
    for (int pack = 0; pack < packs_; ++pack) {
      const PackGeometry<V> geometry(plan_, arguments_.tables, patch_, pack);
      const Metric<V>* metrics = geometry.at_points(scratch_.metrics);
      take_divergence(geometry, metrics, pack);
      update_solution(metrics, pack);
      extrapolate(stage.registers.output, pack,
                  is_filtered() ? every_face : perimeter_faces_[pack]);
      if (is_filtered()) filter(pack);
    }
    if (stage.registers.measures_error()) stage.registers.error.squares->add(error_squares_);
    publish_traces();
  }

  void find_viscous_fluxes(int face_packs) {
    const SimdViscous<V> viscous{plan_, arguments_, operators_, patch_, scratch_, prefetcher_};
    const PassExtent extent = arguments_.extent(patch_);
    viscous.find_common_solution(face_packs);
    operators_.align(plan_, scratch_.common_solutions, face_packs);
    for (int pack = 0; pack < packs_for(extent.elements); ++pack)
      viscous.differentiate(pack, perimeter_faces_[pack]);
    const ViscousPass pass = arguments_.stage.viscous.pass;
    if (pass == ViscousPass::one_sided) viscous.publish_one_sided_fluxes(extent.publishing_faces);
    if (pass == ViscousPass::fluxes) viscous.solve(face_packs);
  }

  SQUALL_INLINE PackElements<V> elements(int pack) const {
    return {states(arguments_.stage.registers.input, pack), scratch_.face_fluxes,
            scratch_.links + pack * lanes, plan_.limits.elements};
  }

  void take_divergence(const PackGeometry<V>& geometry, const Metric<V>* metrics, int pack) {
    State<V>* const stored =
        scratch_.volume_fluxes + (plan_.is_viscous ? 2 * plan_.form.volume_points() * pack : 0);
    if (!plan_.is_viscous) {
      const PackFluxes<V> fluxes{elements(pack), {V(arguments_.stage.gas.gamma)}, metrics, stored};
      if (!plan_.form.has_rule())
        return operators_.take_divergence(plan_, fluxes, scratch_.divergence, prefetcher_);
      find_rule_fluxes(geometry, fluxes);
    }
    operators_.take_stored_divergence(plan_, elements(pack), stored, scratch_.divergence,
                                      prefetcher_);
  }

  [[gnu::noinline, gnu::flatten]] void find_rule_fluxes(const PackGeometry<V>& geometry,
                                                        PackFluxes<V> fluxes) {
    const int count = plan_.form.rule_points;
    fluxes.metrics = geometry.at_rule(operators_, scratch_);
    operators_.interpolate(plan_, fluxes.solution, scratch_.rule_states);
    fluxes.solution = scratch_.rule_states;
    for (int point = 0; point < count; ++point) {
      fluxes.volume_fluxes[point] = fluxes.volume(point, fluxes.volume_fluxes + count);
      if (point % 2 == 0) prefetcher_.tick();
    }
    operators_.project(plan_, fluxes.volume_fluxes);
  }

  Index first_value(int pack) const {
    return first_storage_index(pack) * plane_variables * plan_.points;
  }

  const State<V>* states(const T* values, int pack) const {
    return reinterpret_cast<const State<V>*>(values + first_value(pack));
  }

  Index first_storage_index(int pack) const {
    return patch_ * plan_.limits.elements + pack * lanes;
  }

  FaceValues<V> traces_of(int pack) const {
    return scratch_.traces.of_pack(pack, plan_.limits.elements);
  }

  void extrapolate(const T* solution, int pack, unsigned wanted) {
    operators_.extrapolate(plan_, states(solution, pack), wanted, traces_of(pack), prefetcher_);
  }

  bool is_filtered() const { return arguments_.stage.filter.pass != FilterPass::skip; }

  // The bounds must be found before any of the patch's minima are replaced.
  [[gnu::noinline, gnu::flatten]] void find_bounds() {
    for (int i = 0; i < packs_ * lanes; ++i)
      bounds_[i] = arguments_.stage.entropy_bound(first_storage_index(0) + i);
  }

  void filter(int pack) {
    T* const output = arguments_.stage.registers.output;
    if (filter_pack<V, MaxOrder>(
            plan_, arguments_.stage, first_storage_index(pack),
            arguments_.tables.sizes[patch_] - pack * lanes, *V::at(bounds_ + pack * lanes),
            reinterpret_cast<State<V>*>(output + first_value(pack)), traces_of(pack))) {
      extrapolate(output, pack, every_face);
    }
  }

  [[gnu::noinline]] void receive_traces() {
    const unsigned capacity = plan_.limits.elements;
    receive_slots(
        plan_, arguments_.tables, patch_, arguments_.stage.inbox, scratch_.traces,
        [&](unsigned side) { perimeter_faces_[side % capacity / lanes] |= 1U << side / capacity; });
  }

  [[gnu::noinline]] void publish_traces() const {
    const StageArguments<T> stage = arguments_.stage;
    const int n = plan_.n;
    each_perimeter_face(
        plan_, arguments_.tables, patch_, [&](const PerimeterFace face, int /*number*/) {
          for (int point = 0; point < n; ++point) {
            stage.outbox.publish(stage.gas, face.write_slot, point,
                                 scratch_.traces.at(face.side, point));
          }
          if (!is_filtered()) return;
          const Index storage_index = first_storage_index(0) + face.side % plan_.limits.elements;
          stage.outbox.slots.template store_tail<2>(face.write_slot,
                                                    stage.filter.minima[storage_index]);
        });
  }

  [[gnu::noinline, gnu::flatten]] void update_solution(const Metric<V>* metrics, int pack) {
    const StageRegisters<T> registers = arguments_.stage.registers;
    const int points = plan_.points;
    const Index first = first_value(pack);
    const State<V>* input = states(registers.input, pack);
    const State<V>* const divergence = scratch_.divergence;
    const V dt =
        V::from_lanes([&](int lane) { return registers.dt(first_storage_index(pack) + lane); });
    ErrorNorm<V> error;
    for (int point = 0; point < points; ++point) {
      State<V> u = input[point];
      State<V> increment = (-dt * metrics[point].inverse_jacobian) * divergence[point];
      update_registers(registers, EvenPlaces{first + point * plane_variables * lanes, lanes}, dt,
                       u.values, increment.values, error);
      if (point % 2 == 0) prefetcher_.tick();
    }
    if (!registers.measures_error()) return;
    const int elements = std::min(lanes, arguments_.tables.sizes[patch_] - pack * lanes);
    for (int lane = 0; lane < elements; ++lane)
      error_squares_.add(error.result(registers.error.is_uniform)[lane]);
  }

  const SimdPlan<T>& plan_;
  const PatchArguments<T>& arguments_;
  PackOperators<V> operators_;
  Index patch_;
  int packs_;  // This many packs hold elements that the pass reads.
  SimdScratch<V> scratch_;
  unsigned perimeter_faces_[max_simd_elements / lanes] = {};  // [pack], with a bit for each face
  alignas(V) T bounds_[max_simd_elements];
  Prefetcher prefetcher_;
  ReproducibleSum error_squares_;
};

}  // namespace squall
