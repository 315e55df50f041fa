// A whole Runge-Kutta stage for a patch of either shape, on one CPU core.
//
// Values are stored [patch][pack][point][component][lane], with one element to a lane.
#pragma once

#include "kernels/simd/faces.hpp"
#include "kernels/simd/geometry.hpp"
#include "kernels/simd/operators.hpp"
#include "kernels/simd/pack.hpp"

namespace squall {

template <class V, int MostFacePoints>
class SimdPatch {
 public:
  using T = typename V::Scalar;

  // A SimdStage.
  static void run(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, int next,
                  T* scratch) {
    SimdPatch kernel(plan, arguments, patch, scratch);
    kernel.list_prefetches(next);
    kernel.run_stage();
  }

 private:
  static constexpr int lanes = V::lanes;

  SimdPatch(const SimdPlan<T>& plan, const PatchArguments<T>& arguments, int patch, T* scratch)
      : plan_(plan),
        arguments_(arguments),
        operators_(pack_operators<V, MostFacePoints>(plan.element_faces, plan.n)),
        patch_(patch),
        packs_((arguments.tables.sizes[patch] + lanes - 1) / lanes),
        input_traces_(reinterpret_cast<State<V>*>(scratch)),
        output_traces_(input_traces_ + plan.position_packs(lanes) * plan.n),
        common_(output_traces_ + plan.position_packs(lanes) * plan.n),
        fluxes_(common_ + plan.element_faces * plan.n),
        divergence_(fluxes_ + 2 * plan.points),
        metrics_(reinterpret_cast<PackMetric<V>*>(divergence_ + plan.points)),
        links_(reinterpret_cast<typename V::Lane*>(metrics_ + plan.points)) {}

  void run_stage() {
    const StageRegisters<T>& registers = arguments_.stage.registers;
    for (int pack = 0; pack < packs_; ++pack) extrapolate(registers.input, pack, input_traces_);
    if (registers.update == Update::none) return publish(input_traces_);

    receive();
    const PatchFaces<V> faces(plan_, arguments_, patch_, links_);
    for (int pack = 0; pack < packs_; ++pack) {
      const PackMetric<V>* metrics = pack_metrics(plan_, arguments_.tables, patch_, pack, metrics_);
      faces.solve(input_traces_, pack, common_, prefetcher_);
      volume_fluxes(metrics, pack);
      operators_.diverge(plan_, fluxes_, common_, divergence_, prefetcher_);
      update(metrics, pack);
      extrapolate(registers.output, pack, output_traces_);
    }
    publish(output_traces_);
  }

  Index first_value(Index patch, int pack) const {
    return (patch * plan_.limits.elements + pack * lanes) * variable_count * plan_.points;
  }

  const State<V>* states(const T* values, int pack) const {
    return reinterpret_cast<const State<V>*>(values + first_value(patch_, pack));
  }

  void extrapolate(const T* solution, int pack, State<V>* traces) {
    const FaceValues<V> faces{traces + pack * plan_.n, plan_.limits.elements / lanes * plan_.n};
    operators_.extrapolate(plan_, states(solution, pack), faces, prefetcher_);
  }

  // Calls visit(face, its number) for each perimeter face.
  template <class Visit>
  SQUALL_INLINE void each_perimeter_face(const Visit& visit) const {
    const int most = plan_.limits.perimeter;
    const PerimeterFace* faces = arguments_.tables.perimeter + patch_ * most;
    for (int i = 0; i < most && faces[i].read_slot != PerimeterFace::unused; ++i) {
      visit(faces[i], i);
    }
  }

  void receive() const {
    const int n = plan_.n;
    const SlotSet<T> inbox = arguments_.stage.inbox;
    const int first_position = plan_.element_faces * plan_.limits.elements;
    each_perimeter_face([&](const PerimeterFace& face, int number) {
      const State<T>* slot = inbox.face(face.read_slot, n);
      T* trace = reinterpret_cast<T*>(input_traces_) + trace_index<V>(first_position + number, n);
      for (int point = 0; point < n; ++point) {
        store_state(trace + point * variable_count * lanes, lanes, slot[point]);
      }
    });
  }

  void publish(const State<V>* traces) const {
    const StageArguments<T> stage = arguments_.stage;
    const int n = plan_.n;
    each_perimeter_face([&](const PerimeterFace face, int /*number*/) {
      const T* trace = reinterpret_cast<const T*>(traces) + trace_index<V>(face.position, n);
      for (int point = 0; point < n; ++point) {
        stage.outbox.publish(stage.gas, face.write_slot, point, n,
                             load_state(trace + point * variable_count * lanes, lanes));
      }
    });
  }

  [[gnu::noinline, gnu::flatten]] void volume_fluxes(const PackMetric<V>* metrics, int pack) {
    const int points = plan_.points;
    const State<V>* solution = states(arguments_.stage.registers.input, pack);
    const Gas<V> gas{V(arguments_.stage.gas.gamma)};
    State<V>* const fluxes = fluxes_;
    for (int point = 0; point < points; ++point) {
      const State<V> u = solution[point];
      const Primitive<V> w = gas.primitive(u);
      fluxes[point] = euler_flux(u, w, metrics[point].xi());
      fluxes[points + point] = euler_flux(u, w, metrics[point].eta());
      if (point % 2 == 0) prefetcher_.tick();
    }
  }

  [[gnu::noinline, gnu::flatten]] void update(const PackMetric<V>* metrics, int pack) {
    const StageRegisters<T> registers = arguments_.stage.registers;
    const int points = plan_.points;
    const Index first = first_value(patch_, pack);
    const State<V>* input = states(registers.input, pack);
    const State<V>* const divergence = divergence_;
    const V step(-registers.clock->step);
    for (int point = 0; point < points; ++point) {
      State<V> u = input[point];
      const State<V> increment =
          (step * metrics[point].components[inverse_jacobian]) * divergence[point];
      update_registers(registers, first + point * variable_count * lanes, lanes, u.values,
                       increment.values);
      if (point % 2 == 0) prefetcher_.tick();
    }
  }

  // The slots that this patch reads, then everything else for the next patch.
  void list_prefetches(Index next) {
    const StageArguments<T>& stage = arguments_.stage;
    const PatchTables<T>& tables = arguments_.tables;
    const int n = plan_.n;
    each_perimeter_face([&](const PerimeterFace& face, int /*number*/) {
      prefetcher_.add(stage.inbox.face(face.read_slot, n), n);
    });

    const auto add = [&](const auto* table, Index entry, int count) {
      prefetcher_.add(table + entry * count, count);
    };
    const int elements = plan_.limits.elements;
    const int faces = plan_.limits.faces(plan_.element_faces);
    const int values = elements * variable_count * plan_.points;
    const StageRegisters<T>& registers = stage.registers;
    add(tables.perimeter, next, plan_.limits.perimeter);
    add(registers.input, next, values);
    add(tables.faces, next, faces);
    if (const int slab = tables.slab(next); slab < 0) {
      add(tables.normals, next, faces);
      add(tables.straight_maps, next, elements * StraightMap<T>::components);
    } else {
      add(tables.curved_normals, slab, faces * n);
      add(tables.curved_metrics, slab, elements * metric_components * plan_.points);
    }
    const T* base = reads_base(registers.update) ? registers.base : registers.input;
    const T* extra = reads_extra(registers.update) ? registers.extra : registers.input;
    if (base != registers.input) add(base, next, values);
    if (extra != registers.input) add(extra, next, values);
    if (registers.output != registers.input && registers.output != base) {
      add(registers.output, next, values);
    }
    // For each pack, roughly: one tick a point, and one and a half a flux point.
    prefetcher_.start(packs_ * (plan_.points + 3 * plan_.element_faces * n / 2));
  }

  const SimdPlan<T>& plan_;
  const PatchArguments<T>& arguments_;
  PackOperators<V> operators_;
  Index patch_;
  int packs_;  // that hold elements
  State<V>* input_traces_;
  State<V>* output_traces_;
  State<V>* common_;
  State<V>* fluxes_;  // [direction][point]
  State<V>* divergence_;
  PackMetric<V>* metrics_;
  typename V::Lane* links_;
  Prefetcher prefetcher_;
};

}  // namespace squall
