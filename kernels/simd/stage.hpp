// A whole Runge-Kutta stage for a patch of either shape, on one CPU core.
//
// Values are stored [patch][pack][component][point][lane], with one element to a lane.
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
        traces_(scratch),
        fluxes_(reinterpret_cast<State<V>*>(scratch + plan.trace_values())),
        divergence_(fluxes_ + 2 * plan.points) {}

  void run_stage() {
    const StageRegisters<T>& registers = arguments_.stage.registers;
    for (int pack = 0; pack < packs_; ++pack) extrapolate(registers.input, pack);
    if (registers.update != Update::none) {
      receive();
      solve_faces<V>(plan_, arguments_, patch_, traces_, prefetcher_);
      for (int pack = 0; pack < packs_; ++pack) {
        const PackGeometry<V> geometry(plan_, arguments_.tables, patch_, pack);
        volume_fluxes(geometry, pack);
        operators_.diverge(plan_, fluxes_, faces_of(pack), divergence_, prefetcher_);
        update(geometry, pack);
        extrapolate(registers.output, pack);
      }
    }
    publish();
  }

  Index first_value(Index patch, int pack) const {
    return (patch * plan_.limits.elements + pack * lanes) * variable_count * plan_.points;
  }

  FaceValues<V> faces_of(int pack) const {
    const int stride = plan_.trace_stride() / lanes;
    return {V::at(traces_) + pack, plan_.limits.elements / lanes, stride, plan_.n * stride};
  }

  void extrapolate(const T* solution, int pack) {
    operators_.extrapolate(plan_, V::at(solution + first_value(patch_, pack)), faces_of(pack),
                           prefetcher_);
  }

  // Calls visit(face, its number) for each perimeter face.
  template <class Visit>
  SQUALL_INLINE void each_perimeter_face(const Visit& visit) const {
    const int most = plan_.limits.perimeter;
    const PerimeterFace* faces = arguments_.tables.perimeter + patch_ * most;
    for (int i = 0; i < most && faces[i].read_slot != PerimeterFace::unused; ++i)
      visit(faces[i], i);
  }

  void receive() const {
    const int n = plan_.n;
    const int stride = plan_.trace_stride();
    T* outside = traces_ + plan_.element_faces * plan_.limits.elements;
    each_perimeter_face([&](const PerimeterFace& face, int number) {
      const State<T>* slot = arguments_.stage.inbox.face(face.read_slot, n);
      for (int point = 0; point < n; ++point) {
        store_state(outside + point * stride + number, n * stride, slot[point]);
      }
    });
  }

  void publish() const {
    const StageArguments<T> stage = arguments_.stage;
    const int n = plan_.n;
    const int stride = plan_.trace_stride();
    each_perimeter_face([&](const PerimeterFace& face, int /*number*/) {
      for (int point = 0; point < n; ++point) {
        stage.outbox.publish(stage.gas, face.write_slot, point, n,
                             load_state(traces_ + point * stride + face.position, n * stride));
      }
    });
  }

  [[gnu::noinline, gnu::flatten]] void volume_fluxes(const PackGeometry<V>& geometry, int pack) {
    const int points = plan_.points;
    const V* solution = V::at(arguments_.stage.registers.input + first_value(patch_, pack));
    const Gas<V> gas{V(arguments_.stage.gas.gamma)};
    geometry.each_metric([&](int point, const Vec2<V>& xi, const Vec2<V>& eta) {
      const State<V> u = load_state(solution + point, points);
      const Primitive<V> w = gas.primitive(u);
      fluxes_[point] = euler_flux(u, w, xi);
      fluxes_[points + point] = euler_flux(u, w, eta);
      if (point % 2 == 0) prefetcher_.tick();
    });
  }

  [[gnu::noinline, gnu::flatten]] void update(const PackGeometry<V>& geometry, int pack) {
    const StageRegisters<T> registers = arguments_.stage.registers;
    const int points = plan_.points;
    const Index first = first_value(patch_, pack);
    const V* input = V::at(registers.input + first);
    const V step(-registers.clock->step);
    geometry.each_inverse_jacobian([&](int point, const V& inverse_jacobian) {
      State<V> u = load_state(input + point, points);
      const State<V> increment = (step * inverse_jacobian) * divergence_[point];
      update_registers(registers, first + point * lanes, points * lanes, u.values,
                       increment.values);
      if (point % 2 == 0) prefetcher_.tick();
    });
  }

  // This patch's slots, then everything else for the next patch.
  void list_prefetches(Index next) {
    const StageArguments<T>& stage = arguments_.stage;
    const PatchTables<T>& tables = arguments_.tables;
    const int n = plan_.n;
    each_perimeter_face([&](const PerimeterFace& face, int /*number*/) {
      prefetcher_.add(stage.inbox.face(face.read_slot, n), n);
    });
    each_perimeter_face([&](const PerimeterFace& face, int /*number*/) {
      prefetcher_.add(stage.outbox.slots.face(face.write_slot, n), n);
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
    // For each pack, roughly: one tick a point, and two a flux point.
    prefetcher_.start(packs_ * (plan_.points + 2 * plan_.element_faces * n));
  }

  const SimdPlan<T>& plan_;
  const PatchArguments<T>& arguments_;
  PackOperators<V> operators_;
  Index patch_;
  int packs_;  // that hold elements
  T* traces_;
  State<V>* fluxes_;  // [direction][point]
  State<V>* divergence_;
  Prefetcher prefetcher_;
};

}  // namespace squall
