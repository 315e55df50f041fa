// A Runge-Kutta stage for a patch of hexahedra. In a viscous stage, it follows a HexGradientPass.
//
// Both elements at a face work out its flux, from the same values, and so get the same bits. That
// costs less than the fast memory that sharing it would take.
#pragma once

#include "kernels/hex/filter.hpp"
#include "kernels/hex/patch.hpp"
#include "kernels/physics/riemann.hpp"
#include "kernels/update.hpp"

namespace squall {

// Returns the common flux from left to right, without the one-sided fluxes.
template <class V, class T, class Mask>
SQUALL_OUTLINE State<V, 3> hex_common_flux(const StageArguments<T>& stage, const State<V, 3>& left,
                                           const State<V, 3>& right, const Vec3<V>& normal,
                                           const FaceTraits<Mask>& traits) {
  State<V, 3> flux =
      inviscid_flux(stage.riemann, Gas<V>{V(stage.gas.gamma)}, left, right, normal, traits);
  if (stage.viscous.pass == ViscousPass::none) return flux;
  return flux + stage.viscous.ldg.template as<V>().penalty(left, right, normal, traits);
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

  // A kernel without the entropy filter is given no memory for it.
  struct Shared {
    typename Patch::Shared patch;
    typename HexFilter<Team>::Shared filter;
  };

  SQUALL_INLINE HexStage(const PatchArguments<Real>& arguments, const Real* operators, Index patch,
                         Shared& shared)
      : patch_(arguments, operators, patch, shared.patch), filter_{patch_, shared.filter} {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    if (!patch_.load(block, [this](const Thread& thread) { prefetch(thread); })) return;
    const bool has_update = stage().registers.update != Update::none;
    if (has_update) {
      // Three copies of the Riemann problems would overflow the instruction cache.
      patch_.template take_divergence<1>(
          block, 0,
          [this](const Thread& thread, int axis, Values(&sums)[n]) {
            differentiate(thread, axis, sums);
          },
          [this](const Thread& thread, const Values(&sums)[n]) { update(thread, sums); });
    }
    Field* const output = has_update ? &patch_.shared.sums : &patch_.shared.solution;
    if (filter_.is_on())
      filter_.run(block, output, has_update ? &patch_.shared.solution : &patch_.shared.sums);
    SQUALL_UNROLL_BY(1)
    for (int face = 0; face < 6; ++face) {
      block.each([this, output, face](const Thread& thread) {
        publish(thread, *output, HexEnd::of(face));
      });
    }
  }

 private:
  using T = Real;
  using V = typename Team::Real;
  using Values = typename Patch::Values;
  static constexpr int n = Team::n;

  SQUALL_INLINE const StageArguments<T>& stage() const { return patch_.stage; }
  SQUALL_INLINE bool is_viscous() const { return stage().viscous.pass != ViscousPass::none; }

  SQUALL_INLINE void prefetch(const Thread& thread) const {
    if (stage().registers.update == Update::none) return;
    patch_.team.prefetch_slots(thread, stage().inbox,
                               [](const HexLink& link) { return link.read_slot; });
    if (is_viscous())
      patch_.team.prefetch_slots(thread, stage().viscous.one_sided_fluxes,
                                 [](const HexLink& link) { return link.read_flux; });
  }

  // Any sooner than the last axis, these would be evicted before they are used.
  SQUALL_INLINE void prefetch_registers(const Thread& thread) const {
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
  SQUALL_INLINE Values flux_out(const Thread& thread, HexEnd end) const {
    patch_.team.pace();
    const typename Patch::Face& face = patch_.team.face(thread, end);
    const auto [left, right] = patch_.sides(thread, end, face);
    Values flux =
        hex_common_flux(stage(), left, right, patch_.normal(thread, end, face), face.traits());
    if (is_viscous() && face.gets_flux.any)
      flux = flux + Patch::from(first_diffusing(stage()), patch_.team.flux_across(thread, end));
    return select(face.is_left.lanes, flux, -flux);
  }

  SQUALL_INLINE void differentiate(const Thread& thread, int axis, Values (&sums)[n]) const {
    if (axis == 2) prefetch_registers(thread);
    Values ends[2];
    SQUALL_UNROLL
    for (int far = 0; far < 2; ++far) ends[far] = flux_out(thread, {axis, far == 1});
    const Gas<V> gas{V(stage().gas.gamma)};
    const typename Patch::LineMetrics metrics(patch_, thread, axis);
    const auto flux = [&](int i) {
      patch_.team.pace();
      const Values u = Patch::get(patch_.shared.solution, thread, Patch::line_of(thread, axis)[i]);
      return euler_flux(u, gas.primitive(u), metrics.row(i));
    };
    patch_.lines.differentiate(ends[0], ends[1], flux, sums);
  }

  // The output takes the place of the sums, since other elements may still be reading the input.
  SQUALL_INLINE void update(const Thread& thread, const Values (&sums)[n]) const {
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
                       Patch::from(first_diffusing(stage()),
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

  SQUALL_INLINE void publish(const Thread& thread, Field& output, HexEnd end) const {
    patch_.team.pace();
    if (!patch_.team.face(thread, end).has_slots.any) return;
    patch_.send(thread, end, patch_.trace(output, thread, end), TraceMail<V, T>{stage()},
                [this](int element) { return filter_.is_on() ? filter_.entropy(element) : T(0); });
  }

  Patch patch_;
  HexFilter<Team> filter_;
};

}  // namespace squall
