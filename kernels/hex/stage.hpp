// A Runge-Kutta stage for a patch of hexahedra. In a viscous stage, it follows a HexGradientPass.
//
// Both elements at a face work out its flux, from the same values, and so get the same bits. That
// costs less than the fast memory that sharing it would take.
#pragma once

#include "kernels/hex/filter.hpp"
#include "kernels/hex/rule.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/update.hpp"

namespace squall {

template <class V, class Mask>
SQUALL_OUTLINE State<V, 3> hex_inviscid_flux(RiemannSettings riemann, const Gas<V>& gas,
                                             const State<V, 3>& left, const State<V, 3>& right,
                                             const Vec3<V>& normal,
                                             const FaceTraits<Mask>& traits) {
  return inviscid_flux(riemann, gas, left, right, normal, traits);
}

template <class V, class T, int Count>
SQUALL_OUTLINE void hex_update(const StageRegisters<T>& registers, EvenPlaces places, const V& dt,
                               V (&values)[Count], V (&increments)[Count], ErrorNorm<V>& error) {
  update_registers(registers, places, dt, values, increments, error);
}

template <class Team>
class HexStage {
  using Patch = HexPatch<Team>;
  using Field = typename Patch::Field;

 public:
  using Real = typename Team::Scalar;
  using Thread = typename Team::Thread;
  static constexpr int threads = Team::threads;

  // The values at the points of any rule follow this.
  struct Shared {
    typename Patch::Shared patch;
    typename HexFilter<Team>::Shared filter;
  };

  SQUALL_INLINE HexStage(const PatchArguments<Real>& arguments, const Real* operators, Index patch,
                         Shared& shared)
      : patch_(arguments, operators, patch, shared.patch),
        filter_{patch_, shared.filter},
        rule_{patch_, reinterpret_cast<V*>(&shared + 1)} {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    if (!patch_.load(block, [this](const Thread& thread) { prefetch_slots(thread); })) return;
    const bool has_update = stage().registers.update != Update::none;
    if constexpr (Team::can_have_rule) {
      if (has_update && has_begun_sums()) rule_.take_divergence(block, *this);
    }
    // Three copies of the Riemann problems would overflow the instruction cache.
    if (has_update) patch_.template take_divergence<1>(block, 0, *this, patch_.team.flux_tables());
    Field* const output = has_update ? &patch_.shared.sums : &patch_.shared.solution;
    if constexpr (compiled.filter) {
      if (filter_.is_on())
        filter_.run(block, output, has_update ? &patch_.shared.solution : &patch_.shared.sums);
    }
    SQUALL_UNROLL_BY(1)
    for (int axis = 0; axis < 3; ++axis) {
      block.each([this, output, axis](const Thread& thread) { publish(thread, *output, axis); });
    }
  }

 private:
  friend Patch;
  friend HexRule<Team>;

  using T = Real;
  using V = typename Team::Real;
  using Values = typename Patch::Values;
  static constexpr int n = Team::n;

  SQUALL_INLINE const StageArguments<T>& stage() const { return patch_.stage; }
  SQUALL_INLINE bool is_viscous() const { return stage().viscous.pass != ViscousPass::none; }

  SQUALL_INLINE void prefetch_slots(const Thread& thread) const {
    if (stage().registers.update == Update::none) return;
    patch_.team.prefetch_slots(thread, stage().inbox,
                               [](const HexLink& link) { return link.read_slot; });
    if (is_viscous())
      patch_.team.prefetch_slots(thread, stage().viscous.one_sided_fluxes,
                                 [](const HexLink& link) { return link.read_flux; });
  }

  // Any sooner than the last axis, the registers would be evicted before they are used.
  SQUALL_INLINE void prefetch(const Thread& thread) const {
    const StageRegisters<T>& registers = stage().registers;
    const auto fetch = [&](const T* values, bool is_read) {
      if (is_read)
        Team::prefetch_register(thread, values + patch_.patch * Patch::register_values,
                                Patch::register_values);
    };
    fetch(patch_.tables.viscous_divergence, is_viscous());
    fetch(registers.base, reads_base(registers.update));
    fetch(registers.extra, reads_extra(registers.update));
    fetch(registers.error.values,
          registers.error.values != nullptr && registers.update > Update::embedded_set);
    fetch(registers.source, registers.source != nullptr);
  }

  // Returns the flux out of the element, but for its own one-sided flux.
  SQUALL_INLINE Values out(const Thread& thread, HexEnd end) const {
    const typename Patch::Face& face = patch_.team.face(thread, end);
    const auto [left, right] = patch_.sides(thread, end, face);
    const Vec3<V> normal = patch_.normal(thread, end, face);
    const Gas<V> gas{V(stage().gas.gamma)};
    // On a CPU, a call would take half as long again as Rusanov's flux.
    Values flux =
        has_solver<RiemannSolver::rusanov> && stage().riemann.solver == RiemannSolver::rusanov
            ? flux_rusanov(gas, left, right, normal)
            : hex_inviscid_flux(stage().riemann, gas, Values(left), Values(right), Vec3<V>(normal),
                                face.traits());
    if (is_viscous())
      flux =
          flux + stage().viscous.ldg.template as<V>().penalty(left, right, normal, face.traits());
    if (is_viscous() && face.gets_flux.any)
      flux = flux + Patch::from(patch_.first_diffusing(), patch_.team.flux_across(thread, end));
    return select(face.is_left.lanes, flux, -flux);
  }

  static constexpr int fields = 1;
  SQUALL_INLINE Field& field(int /*i*/) const { return patch_.shared.solution; }
  SQUALL_INLINE bool has_begun_sums() const { return patch_.has_rule() && !is_viscous(); }

  template <class Get>
  SQUALL_INLINE auto at_rule_point(int element, const Get& get) const {
    return at(element, get);
  }
  template <class Get>
  SQUALL_INLINE auto at(int /*element*/, const Get& get) const {
    const Values u = get(0);
    return [u, w = Gas<V>{V(stage().gas.gamma)}.primitive(u)](const Vec3<V>& direction) {
      return euler_flux(u, w, direction);
    };
  }

  // Updates the registers. The output takes the place of the sums, since other elements may still
  // be reading the input.
  SQUALL_INLINE void finish(const Thread& thread, const Values (&sums)[n]) const {
    constexpr int batch = Team::points_at_once;
    const StageRegisters<T>& registers = stage().registers;
    const HexLine line = Patch::line_of(thread, 2);
    const typename Patch::LineMetrics metrics(patch_, thread, 2);
    const V dt = Team::from_elements(thread, [&](int element) {
      return registers.dt(patch_.patch * Patch::elements + element);
    });
    ErrorNorm<V> error;
    for (int first = 0; first < n; first += batch) {
      patch_.team.pace();
      V values[Patch::variables * batch];
      V increments[Patch::variables * batch];
      SQUALL_UNROLL
      for (int i = 0; i < batch; ++i) {
        const HexPoint point = line[first + i];
        Values divergence = sums[first + i];
        if (is_viscous())
          divergence = divergence +
                       Patch::from(patch_.first_from_gradient_pass(),
                                   patch_.read(patch_.tables.viscous_divergence, thread, point));
        store_state(values + i, batch, Patch::get(patch_.shared.solution, thread, point));
        store_state(increments + i, batch,
                    (-dt * metrics.all(first + i).inverse_jacobian) * divergence);
      }
      hex_update(registers,
                 {patch_.place(thread.element(), line[first]), Patch::variable_stride / batch}, dt,
                 values, increments, error);
      SQUALL_UNROLL
      for (int i = 0; i < batch; ++i)
        Patch::set(patch_.shared.sums, thread, line[first + i], load_state<3>(values + i, batch));
    }
    if (!registers.measures_error()) return;
    const V squares = error.result(registers.error.is_uniform);
    Team::each_element(thread, [&](int element) {
      if (element < patch_.tables.sizes[patch_.patch])
        patch_.team.add_error(Team::lane(squares, element));
    });
  }

  SQUALL_INLINE void publish(const Thread& thread, Field& output, int axis) const {
    const auto tail = [this](int element) {
      return filter_.is_on() ? filter_.entropies()[element] : T(0);
    };
    Values traces[2];
    patch_.trace_both_ends(output, thread, axis, traces);
    SQUALL_UNROLL
    for (int far = 0; far < 2; ++far) {
      patch_.team.pace();
      const HexEnd end{axis, far == 1};
      if (patch_.team.face(thread, end).has_slots.any)
        patch_.send(thread, end, traces[far], TraceMail<V, T>{stage()}, tail);
    }
  }

  Patch patch_;
  HexFilter<Team> filter_;
  HexRule<Team> rule_;
};

}  // namespace squall
