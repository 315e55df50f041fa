// The gradient of the solution, and the shock sensor, on a patch of dense elements.
#pragma once

#include "kernels/fused_gpu/block_sensor.hpp"
#include "kernels/fused_gpu/block_viscous.hpp"
#include "kernels/fused_gpu/dense/points.hpp"

namespace squall {

template <class T, ElementForm Form, PatchLimits Limits>
struct DenseGradients {
  using Points = DensePoints<T, Form, Limits>;
  using Viscous = BlockViscous<T, Form.face_points, Form.faces, Limits, Points::threads>;
  static constexpr int points = Points::points;
  static constexpr int flux_points = Form.flux_points();
  using Solution = typename Points::template Field<points>;
  using TraceField = typename Points::template Field<flux_points>;

  // A rule's points need so many registers that a large gradient would spill.
  static constexpr int parked_rounds = Form.has_rule() && Points::rounds > 4
                                           ? rounds_for(points < flux_points ? points : flux_points)
                                           : 0;

  struct Shared {
    T epsilons[Limits.elements];
    TraceField traces_y;
    TraceField traces_x;  // A gradient pass leaves out the next member, and this one if it can.
    typename Viscous::OuterFluxes outer_fluxes;
  };

  struct Work : Viscous::Work {
    Quarter<T, points> along_xi;  // The sensor borrows this for the modes.
    Quarter<T, points> along_eta;
    Gradient<State<T>> gradient[Points::rounds];
    Quarter<T, flux_points> gradient_traces;
  };

  // The sums of squares pass through the room of the gradient's traces.
  template <class Block>
  SQUALL_INLINE void sense_shocks(Block& block) const {
    const BlockSensor<T, dense_threads> sensor{shared.traces_y.values[0], shared.epsilons};
    for_needed_warps(block, [&] {
      at.products().template set<points>(block, Points::op().to_modes(), states(), &Work::along_xi);
      block.each([sensor](const auto& thread) {
        ModeSquares<T> squares;
        SQUALL_UNROLL
        for (int round = 0; round < Points::rounds; ++round) {
          if (!thread.has_point(round, points)) continue;
          squares.add(thread.along_xi[round].density(),
                      thread.point(round, points) >= Form.lower_modes());
        }
        sensor.store(thread, squares);
      });
    });
    sensor.judge(block, arguments.stage.viscous.artificial);
  }

  // Finds the gradient from the common solution. The threads keep it at the solution points, and
  // store its traces.
  template <class Block>
  SQUALL_INLINE void find(Block& block) const {
    block.sync();
    for_needed_warps(block, [&] {
      differentiate<0>(block, &Work::along_xi);
      differentiate<1>(block, &Work::along_eta);
      block.each([*this](auto& thread) { this->to_physical(thread); });
      if (arguments.stage.viscous.pass == ViscousPass::gradients) return;
      extrapolate(block, 0, traces_x());
      extrapolate(block, 1, shared.traces_y);
    });
  }

  SQUALL_INLINE Gradient<State<T>> trace(int element, int face, int point) const {
    return {traces_x().get(element, face * Form.face_points + point),
            shared.traces_y.get(element, face * Form.face_points + point)};
  }

  // Moves the gradient's first rounds from the registers to the room of its traces, which no thread
  // may need any more.
  template <class Block>
  SQUALL_INLINE void park(Block& block) const {
    block.each([room = &shared](const auto& thread) {
      SQUALL_UNROLL
      for (int round = 0; round < parked_rounds; ++round) {
        room->traces_x.set_own(thread.index, round, thread.gradient[round].x);
        room->traces_y.set_own(thread.index, round, thread.gradient[round].y);
      }
    });
  }

  // Returns the operand of a product that takes one component of the gradient, once it is parked.
  SQUALL_INLINE auto component(int axis) const {
    return [axis, room = axis == 0 ? &shared.traces_x : &shared.traces_y](const auto& thread,
                                                                          int round) {
      return round < parked_rounds ? room->own(thread.index, round) : thread.gradient[round][axis];
    };
  }

  const PatchArguments<T>& arguments;
  Points at;
  Solution& solution;
  typename Viscous::Traces& traces;
  Shared& shared;

 private:
  // As in LineGradients, a gradient pass stores d/dx over the solution.
  SQUALL_INLINE TraceField& traces_x() const {
    return Points::layout().has_room_for_traces() && arguments.stage.viscous.is_gradient_pass()
               ? reinterpret_cast<TraceField&>(solution)
               : shared.traces_x;
  }

  template <class Block, class Phases>
  SQUALL_INLINE static void for_needed_warps(Block& block, const Phases& phases) {
    block.for_warps([](const auto& thread) { return thread.is_among(thread.extent.elements); },
                    phases);
  }

  SQUALL_INLINE auto states() const {
    return [field = &solution](const auto& thread, int round) {
      return field->own(thread.index, round);
    };
  }

  template <int Axis, class Block>
  SQUALL_INLINE void differentiate(Block& block, Quarter<T, points> Work::*derivatives) const {
    const auto common_solution = [common = &traces](const auto& thread, int round) {
      State<T> u{};
      Points::with_face_point(
          thread, round, 2,
          [](int i) { return i == 0 ? Form.entry_face(Axis) : Form.exit_face(Axis); },
          [&](int side, int point) { u = common->get(side, point); });
      return u;
    };
    at.products().template set<points>(block, Points::op().derivative(Axis), states(), derivatives);
    at.products().template add<2 * Form.face_points>(block, Points::op().lift_along(Axis),
                                                     common_solution, derivatives);
  }

  template <class Thread>
  SQUALL_INLINE void to_physical(Thread& thread) const {
    const StageArguments<T>& stage = arguments.stage;
    const auto places = at.places(thread);
    SQUALL_UNROLL
    for (int round = 0; round < Points::rounds; ++round) {
      const auto& [x, y] = thread.gradient[round] =
          at.metric(thread, round)
              .gradient(Vec2<State<T>>{thread.along_xi[round], thread.along_eta[round]});
      if (stage.viscous.pass != ViscousPass::gradients || !thread.has_point(round, points))
        continue;
      const Index first = places[plane_variables * round];
      store_state(stage.viscous.gradient.x + first, Points::layout().state(0, 1, 0), x);
      store_state(stage.viscous.gradient.y + first, Points::layout().state(0, 1, 0), y);
    }
  }

  template <class Block>
  SQUALL_INLINE void extrapolate(Block& block, int axis, TraceField& to) const {
    const auto held = [axis](const Work& thread, int round) {
      return thread.gradient[round][axis];
    };
    at.products().template set<points>(block, Points::op().extrapolate(), held,
                                       &Work::gradient_traces);
    block.each([field = &to](const auto& thread) {
      SQUALL_UNROLL
      for (int round = 0; round < rounds_for(flux_points); ++round)
        field->set_own(thread.index, round, thread.gradient_traces[round]);
    });
  }
};

}  // namespace squall
