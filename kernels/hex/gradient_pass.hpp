// The first pass of a viscous stage, for a patch of hexahedra.
//
// It does all the work that needs the gradient, which therefore never leaves fast memory. It sends
// each one-sided flux across its face, and stores the divergence of the viscous flux, corrected by
// the element's own one-sided fluxes.
#pragma once

#include "kernels/hex/rule.hpp"
#include "kernels/physics/euler_flux.hpp"

namespace squall {

// Returns the viscous flux through a boundary. V only keeps the copies of different instruction
// sets apart.
template <class V, class T>
SQUALL_OUTLINE State<T, 3> hex_boundary_flux(const StageArguments<T>& stage, const HexLink& link,
                                             int point, const StateAndGradient<T, 3>& flow,
                                             const State<T, 3>& common, const Vec3<T>& normal,
                                             const T* epsilon) {
  return stage.one_sided_flux(flow, epsilon, normal, true, link.kind, link.write_slot, point,
                              [&] { return common; });
}

template <class Team>
class HexGradientPass {
  using Patch = HexPatch<Team>;
  using Field = typename Patch::Field;

 public:
  using Real = typename Team::Scalar;
  using Thread = typename Team::Thread;
  static constexpr int threads = Team::threads;

  // The values at the points of any rule follow this.
  struct Shared {
    typename Patch::Shared patch;
    Field gradient[3];  // These first hold the derivatives along xi and eta.
    alignas(typename Team::Real) Real epsilons[Team::elements];
  };

  SQUALL_INLINE HexGradientPass(const PatchArguments<Real>& arguments, const Real* operators,
                                Index patch, Shared& shared)
      : patch_(arguments, operators, patch, shared.patch),
        shared_(shared),
        rule_{patch_, reinterpret_cast<V*>(&shared + 1)} {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    if (!patch_.load(block, [this](const Thread& thread) { prefetch_slots(thread); })) return;
    SQUALL_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (axis == 2) block.sync_groups_of(n * n);
      block.each([this, axis](const Thread& thread) { differentiate_solution(thread, axis); });
    }
    if (stage().viscous.pass == ViscousPass::gradients) return;
    if (stage().viscous.diffusion.has_artificial) sense_shocks(block);
    block.sync_groups_of(n * n);
    if constexpr (Team::can_have_rule) {
      if (patch_.has_rule()) rule_.take_divergence(block, *this);
    }
    patch_.template take_divergence<3>(block, patch_.first_from_gradient_pass(), *this,
                                       shared_.gradient);
  }

 private:
  friend Patch;
  friend HexRule<Team>;

  using T = Real;
  using V = typename Team::Real;
  using Values = typename Patch::Values;
  using Face = typename Patch::Face;
  static constexpr int n = Team::n;

  SQUALL_INLINE const StageArguments<T>& stage() const { return patch_.stage; }

  SQUALL_INLINE void prefetch_slots(const Thread& thread) const {
    patch_.team.prefetch_slots(thread, stage().inbox, [](const HexLink& link) {
      return link.write_flux != HexLink::none || link.kind != FaceKind::interior ? link.read_slot
                                                                                 : HexLink::none;
    });
  }

  // Each side's weight in the common solution is the other's in the flux.
  SQUALL_INLINE Values common_solution(const Thread& thread, HexEnd end) const {
    patch_.team.pace();
    const Face& face = patch_.team.face(thread, end);
    const auto [left, right] =
        patch_.sides(thread, end, face, face.gets_flux.any || face.is_boundary.any,
                     face.sends_flux.any || face.is_boundary.any);
    return stage().viscous.ldg.template as<V>().common_solution(Gas<V>{V(stage().gas.gamma)}, left,
                                                                right, face.traits());
  }

  // The last axis turns the derivatives into the gradient.
  SQUALL_INLINE void differentiate_solution(const Thread& thread, int axis) const {
    const HexLine line = Patch::line_of(thread, axis);
    Values ends[2];
    SQUALL_UNROLL
    for (int far = 0; far < 2; ++far) ends[far] = common_solution(thread, {axis, far == 1});
    Values derivatives[n];
    patch_.lines.differentiate(
        -ends[0], ends[1],
        [&](int i) { return Patch::get(patch_.shared.solution, thread, line[i]); }, derivatives);
    if (axis == 2) return store_gradient(thread, derivatives);
    SQUALL_UNROLL
    for (int i = 0; i < n; ++i) Patch::set(shared_.gradient[axis], thread, line[i], derivatives[i]);
  }

  SQUALL_INLINE void store_gradient(const Thread& thread, const Values (&along_zeta)[n]) const {
    const typename Patch::LineMetrics metrics(patch_, thread, 2);
    SQUALL_UNROLL
    for (int i = 0; i < n; ++i) {
      patch_.team.pace();
      const HexPoint point = Patch::line_of(thread, 2)[i];
      const Gradient<Values, 3> gradient = metrics.all(i).gradient(
          Vec3<Values>{Patch::get(shared_.gradient[0], thread, point),
                       Patch::get(shared_.gradient[1], thread, point), along_zeta[i]});
      SQUALL_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        Patch::set(shared_.gradient[axis], thread, point, gradient[axis]);
        if (stage().viscous.pass == ViscousPass::gradients)
          patch_.write(stage().viscous.gradient[axis], thread, point, gradient[axis]);
      }
    }
  }

  // Takes the density to its modes along each axis in turn, in the room of the sums.
  template <class Block>
  SQUALL_INLINE void sense_shocks(Block& block) const {
    SQUALL_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      block.each([this, axis](const Thread& thread) {
        const HexLine line = Patch::line_of(thread, axis);
        Field& modes = patch_.shared.sums;
        V values[n];
        SQUALL_UNROLL
        for (int i = 0; i < n; ++i)
          values[i] =
              Patch::at(axis == 0 ? patch_.shared.solution : modes, thread.element(), line[i]);
        ModeSquares<V> squares;
        SQUALL_UNROLL
        for (int i = 0; i < n; ++i) {
          const V mode = Patch::at(modes, thread.element(), line[i]) =
              patch_.lines.mode(i, values, 1);
          squares.add(mode, max(i, max(line.s, line.t)) == n - 1);
        }
        if (axis < 2) return;
        Patch::at(modes, thread.element(), line[0]) = squares.highest;
        Patch::at(modes, thread.element(), line[1]) = squares.all;
      });
      block.sync_groups_of(n * n);
    }
    block.each([this](const Thread& thread) {
      if (thread.line() == 0) judge_modes(thread);
    });
  }

  SQUALL_INLINE void judge_modes(const Thread& thread) const {
    const auto total = [&](int zeta) {
      V sum(0);
      for (int line = 0; line < n * n; ++line)
        sum = sum + Patch::at(patch_.shared.sums, thread.element(), {line % n, line / n, zeta});
      return sum;
    };
    const V highest = total(0);
    const V all = total(1);
    Team::each_element(thread, [&](int element) {
      shared_.epsilons[element] = stage().viscous.artificial.of(
          ModeSquares<T>{Team::lane(highest, element), Team::lane(all, element)});
    });
  }

  SQUALL_INLINE DiffusiveFlux<V, 3> flux_of(int element, const StateAndGradient<V, 3>& flow) const {
    return stage().viscous.diffusion.template as<V>().flux(flow,
                                                           &Team::at(shared_.epsilons + element));
  }

  // Sends the element's one-sided flux across a face, and returns it as a flux out of the element.
  SQUALL_INLINE Values out(const Thread& thread, HexEnd end) const {
    const Face& face = patch_.team.face(thread, end);
    Values flux = Values::filled(V(0));
    if (!face.sends_flux.any && !face.is_boundary.any) return flux;
    const StateAndGradient<V, 3> flow{
        patch_.trace(patch_.shared.solution, thread, end),
        make_vec<3>([&](int axis) { return patch_.trace(shared_.gradient[axis], thread, end); })};
    const Vec3<V> normal = patch_.normal(thread, end, face);
    if (face.sends_flux.any) {
      const Ldg<T>& ldg = stage().viscous.ldg;
      const V weight = select(face.is_left.lanes, V(ldg.left_weight), V(ldg.right_weight));
      flux = select(face.sends_flux.lanes, flux_of(thread.element(), flow).along(weight * normal),
                    flux);
      patch_.send(thread, end, flux, FluxMail<V, T>{stage()}, [](int) { return T(0); });
    }
    if (face.is_boundary.any)
      flux = select(face.is_boundary.lanes, boundary_flux(thread, end, flow, normal), flux);
    return select(face.is_left.lanes, flux, -flux);
  }

  SQUALL_INLINE Values boundary_flux(const Thread& thread, HexEnd end,
                                     const StateAndGradient<V, 3>& flow,
                                     const Vec3<V>& normal) const {
    const Values common = common_solution(thread, end);
    return Team::gather(thread, [&](int element) {
      const HexLink& link = patch_.link(element, end);
      if (link.kind == FaceKind::interior) return State<T, 3>{};
      return hex_boundary_flux<V>(
          stage(), link, thread.line(),
          {Team::lane(flow.state, element),
           make_vec<3>([&](int axis) { return Team::lane(flow.gradient[axis], element); })},
          Team::lane(common, element),
          make_vec<3>([&](int axis) { return Team::lane(normal[axis], element); }),
          shared_.epsilons + element);
    });
  }

  static constexpr int fields = 4;
  SQUALL_INLINE Field& field(int i) const {
    return i == 0 ? patch_.shared.solution : shared_.gradient[i - 1];
  }
  SQUALL_INLINE bool has_begun_sums() const { return patch_.has_rule(); }

  template <class Get>
  SQUALL_INLINE auto at(int element, const Get& get) const {
    return [flux = flux_of(element, {get(0), {get(1), get(2), get(3)}})](const Vec3<V>& direction) {
      return flux.along(direction);
    };
  }

  // The stage would have to take the solution to the rule again for its own flux.
  template <class Get>
  SQUALL_INLINE auto at_rule_point(int element, const Get& get) const {
    const Values u = get(0);
    return [u, w = Gas<V>{V(stage().gas.gamma)}.primitive(u),
            viscous = at(element, get)](const Vec3<V>& direction) {
      return euler_flux(u, w, direction) + viscous(direction);
    };
  }

  SQUALL_INLINE void prefetch(const Thread& /*thread*/) const {}

  SQUALL_INLINE void finish(const Thread& thread, const Values (&sums)[n]) const {
    SQUALL_UNROLL
    for (int i = 0; i < n; ++i)
      patch_.write(patch_.tables.viscous_divergence, thread, Patch::line_of(thread, 2)[i], sums[i],
                   patch_.first_from_gradient_pass());
  }

  Patch patch_;
  Shared& shared_;
  HexRule<Team> rule_;
};

}  // namespace squall
