// The viscous work on faces that a GPU thread block does for a patch of either shape.
#pragma once

#include "kernels/fused/block_faces.hpp"

namespace squall {

// A base class that is there only for the Navier-Stokes equations.
template <bool Viscous, class Base>
struct IfViscous {};

template <class Base>
struct IfViscous<true, Base> : Base {};

constexpr int outer_share_values(PatchLimits limits, int n) {
  return variable_count * limits.perimeter * n;
}

// Threads take the same flux points as in BlockFaces. `flow(position, point)` gives the trace of
// the solution and of its gradient.
template <class T, int N, int ElementFaces, PatchLimits Limits, int Threads>
struct BlockViscous {
  using Faces = BlockFaces<T, N, ElementFaces, Limits, Threads>;
  using Traces = typename Faces::Traces;

  // The shares from beyond the perimeter.
  struct OuterShares {
    T values[outer_share_values(Limits, N)];
  };

  struct Work {
    PassExtent extent;
    State<T> fluxes[Faces::face_rounds];  // without the shares
  };

  template <class Thread>
  SQUALL_INLINE static void receive(const StageArguments<T>& stage, const Thread& thread,
                                    OuterShares& outer) {
    if (stage.viscous.pass != ViscousPass::fluxes) return;
    Faces::each_received(stage.viscous.shares, thread.index, thread.work,
                         [&](int item, const State<T>& share) {
                           store_state(outer.values + item, Limits.perimeter * N, share);
                         });
  }

  // Replaces the traces by the common solution.
  template <class Thread>
  SQUALL_INLINE static void meet(const StageArguments<T>& stage, Thread& thread, Traces& traces) {
    const Ldg<T>& ldg = stage.viscous.ldg;
    Faces::each_point(thread.index, thread.work, thread.extent.faces,
                      [&](int round, PatchFace face, int point, int right_point) {
                        const State<T> left = traces.get(face.left(), point);
                        const State<T> right = traces.get(face.right(), right_point);
                        const FaceTraits<bool> traits = traits_of(face.kind());
                        const State<T> common = ldg.common_solution(stage.gas, left, right, traits);
                        traces.set(face.left(), point, common);
                        traces.set(face.right(), right_point, common);
                        if (stage.viscous.pass != ViscousPass::fluxes) return;
                        const Vec2<T> normal = thread.work.normals[round];
                        thread.fluxes[round] =
                            riemann_flux(stage.riemann, stage.gas, left, right, normal) +
                            ldg.penalty(left, right, normal, traits);
                      });
  }

  // Ends a pass for shares, or else replaces the common solution by the common flux.
  template <class Thread, class Flow>
  SQUALL_INLINE static void finish(const PatchArguments<T>& arguments, Index patch,
                                   const Thread& thread, Traces& traces, const OuterShares& outer,
                                   const Flow& flow) {
    const ViscousPass pass = arguments.stage.viscous.pass;
    if (pass == ViscousPass::shares) publish(arguments, patch, thread, traces, flow);
    if (pass == ViscousPass::fluxes)
      add_shares(arguments.stage.viscous, thread, traces, outer, flow);
  }

 private:
  static constexpr int own_positions = ElementFaces * Limits.elements;

  template <class Thread, class Flow>
  SQUALL_INLINE static void publish(const PatchArguments<T>& arguments, Index patch,
                                    const Thread& thread, Traces& traces, const Flow& flow) {
    const ViscousArguments<T>& viscous = arguments.stage.viscous;
    Faces::each_point(thread.index, thread.work, thread.extent.sharing_faces,
                      [&](int round, PatchFace face, int left_point, int right_point) {
                        const bool is_left = face.left() < own_positions;
                        const int point = is_left ? left_point : right_point;
                        const int slot =
                            arguments.tables
                                .perimeter[patch * Limits.perimeter +
                                           (is_left ? face.right() : face.left()) - own_positions]
                                .write_slot;
                        Neighbourhood<T> own = flow(is_left ? face.left() : face.right(), point);
                        T weight = is_left ? viscous.ldg.left_weight : viscous.ldg.right_weight;
                        if (face.kind() != FaceKind::interior) {
                          own = arguments.stage.flow_at_boundary(
                              slot, point, traces.get(face.left(), point), own.gradient);
                          weight = 1;
                        }
                        viscous.shares.face(slot)[point] =
                            viscous.viscosity.flux(own).along(weight * thread.work.normals[round]);
                      });
  }

  template <class Thread, class Flow>
  SQUALL_INLINE static void add_shares(const ViscousArguments<T>& viscous, const Thread& thread,
                                       Traces& traces, const OuterShares& outer, const Flow& flow) {
    Faces::each_point(thread.index, thread.work, Faces::face_count,
                      [&](int round, PatchFace face, int point, int right_point) {
                        const auto received = [&](int position, int at) {
                          return load_state(outer.values + (position - own_positions) * N + at,
                                            Limits.perimeter * N);
                        };
                        const auto share = [&](int position, int at, T weight) {
                          if (weight == 0) return State<T>{};
                          if (position >= own_positions) return received(position, at);
                          return viscous.viscosity.flux(flow(position, at))
                              .along(weight * thread.work.normals[round]);
                        };
                        const State<T> shares =
                            face.kind() != FaceKind::interior
                                ? received(face.right(), point)
                                : share(face.left(), point, viscous.ldg.left_weight) +
                                      share(face.right(), right_point, viscous.ldg.right_weight);
                        const State<T> flux = thread.fluxes[round] + shares;
                        traces.set(face.left(), point, flux);
                        traces.set(face.right(), right_point, -flux);
                      });
  }
};

}  // namespace squall
