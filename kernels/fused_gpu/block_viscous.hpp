// The viscous work on faces that a GPU thread block does for a patch of either shape.
#pragma once

#include "kernels/fused_gpu/block_faces.hpp"

namespace squall {

// IfViscous is `Base` in a viscous stage, and is empty otherwise.
template <bool Viscous, class Base>
struct IfViscous {};

template <class Base>
struct IfViscous<true, Base> : Base {};

// Threads take the same flux points as in BlockFaces. `gradient(side, point)` gives the trace of
// the solution's gradient, and `epsilons` has each element's artificial viscosity.
template <class T, int N, int ElementFaces, PatchLimits Limits, int Threads>
struct BlockViscous {
  using Faces = BlockFaces<T, N, ElementFaces, Limits, Threads>;
  using Traces = typename Faces::Traces;

  // Holds the one-sided fluxes from beyond the perimeter.
  struct OuterFluxes {
    T values[outer_flux_values(Limits, N)];
  };

  struct Work {
    PassExtent extent;
    // The common solution overwrites these traces in shared memory.
    State<T> left[Faces::face_rounds];
    State<T> right[Faces::face_rounds];
  };

  // Replaces BlockFaces::load_after_solution. Few viscous blocks fit on a multiprocessor to hide
  // each other's waits, so the copies are asynchronous. That would cost an inviscid block 3%.
  template <class Thread>
  SQUALL_INLINE static void load_after_solution(const PatchArguments<T>& arguments, Index patch,
                                                Thread& thread, Traces& traces,
                                                OuterFluxes& outer) {
    const StageArguments<T>& stage = arguments.stage;
    if (stage.viscous.pass == ViscousPass::fluxes) {
      Faces::each_incoming(stage.viscous.one_sided_fluxes, thread,
                           [&](int item, const State<T>* one_sided_flux) {
                             copy_once(outer.values + item, Limits.perimeter * N, one_sided_flux);
                           });
    }
    if (stage.registers.update != Update::none) {
      Faces::each_incoming(stage.inbox, thread, [&](int item, const State<T>* trace) {
        copy_once(&traces.at(0, own_sides + item / N, item % N), N * Faces::stride, trace);
      });
    } else {
      Faces::load_destinations(arguments.tables, patch, thread.index, thread.work);
    }
    Faces::load_geometry(arguments.tables, patch, thread);
  }

  // Replaces the traces by the common solution.
  template <class Thread>
  SQUALL_INLINE static void find_common_solution(const StageArguments<T>& stage, Thread& thread,
                                                 Traces& traces) {
    Faces::each_point(thread.index, thread.work, thread.extent.faces,
                      [&](int round, PatchFace face, int point, int right_point) {
                        thread.left[round] = traces.get(face.left(), point);
                        thread.right[round] = traces.get(face.right(), right_point);
                        const State<T> common = stage.viscous.ldg.common_solution(
                            stage.gas, thread.left[round], thread.right[round],
                            traits_of(face.kind()));
                        traces.set(face.left(), point, common);
                        if (!keeps_right(stage)) traces.set(face.right(), right_point, common);
                      });
  }

  // Publishes the one-sided fluxes, or replaces the common solution by the common flux.
  template <class Thread, class GradientTrace>
  SQUALL_INLINE static void finish(const PatchArguments<T>& arguments, Index patch,
                                   const Thread& thread, Traces& traces, const OuterFluxes& outer,
                                   const T* epsilons, const GradientTrace& gradient) {
    const ViscousPass pass = arguments.stage.viscous.pass;
    if (pass == ViscousPass::one_sided)
      publish(arguments, patch, thread, traces, epsilons, gradient);
    if (pass == ViscousPass::fluxes)
      solve(arguments.stage, thread, traces, outer, epsilons, gradient);
  }

 private:
  static constexpr int own_sides = ElementFaces * Limits.elements;

  // With beta = 1/2, the right side's trace is the common solution, or a ghost that needs none. It
  // can then stay in shared memory, which pays where the threads are short of registers.
  SQUALL_INLINE static bool keeps_right(const StageArguments<T>& stage) {
    return N > 4 && stage.viscous.ldg.right_weight == 0;
  }

  SQUALL_INLINE static State<T> right_trace(const StageArguments<T>& stage, const Work& work,
                                            Traces& traces, int round, PatchFace face, int point) {
    return keeps_right(stage) ? traces.get(face.right(), point) : work.right[round];
  }

  template <class Thread, class GradientTrace>
  SQUALL_INLINE static void publish(const PatchArguments<T>& arguments, Index patch,
                                    const Thread& thread, Traces& traces, const T* epsilons,
                                    const GradientTrace& gradient) {
    const ViscousArguments<T>& viscous = arguments.stage.viscous;
    const PerimeterFace* perimeter = arguments.tables.perimeter + patch * Limits.perimeter;
    const auto publish_point = [&](int round, PatchFace face, int left_point, int right_point) {
      const bool is_left = face.left() < own_sides;
      const int point = is_left ? left_point : right_point;
      const int slot = perimeter[(is_left ? face.right() : face.left()) - own_sides].write_slot;
      const int side = is_left ? face.left() : face.right();
      const State<T> right = right_trace(arguments.stage, thread, traces, round, face, right_point);
      const State<T> flux = arguments.stage.one_sided_flux(
          {select(is_left, thread.left[round], right), gradient(side, point)},
          epsilons + side % Limits.elements, thread.work.normals[round], is_left, face.kind(), slot,
          point, [&] { return traces.get(face.left(), point); });
      viscous.one_sided_fluxes.store(slot, point, flux);
    };
    Faces::template each_point<Faces::perimeter_rounds>(
        thread.index, thread.work, thread.extent.publishing_faces, publish_point);
  }

  template <class Thread, class GradientTrace>
  SQUALL_INLINE static void solve(const StageArguments<T>& stage, const Thread& thread,
                                  Traces& traces, const OuterFluxes& outer, const T* epsilons,
                                  const GradientTrace& gradient) {
    const ViscousArguments<T>& viscous = stage.viscous;
    const auto received = [&](int side, int point) {
      return load_state(outer.values + (side - own_sides) * N + point, Limits.perimeter * N);
    };
    const auto solve_point = [&](int round, PatchFace face, int point, int right_point) {
      const State<T>& left = thread.left[round];
      const State<T> right = right_trace(stage, thread, traces, round, face, right_point);
      const Vec2<T> normal = thread.work.normals[round];
      const auto one_sided_flux = [&](const State<T>& trace, int side, int at, T weight) {
        if (weight == 0) return State<T>{};
        if (side >= own_sides) return received(side, at);
        return viscous.diffusion
            .flux({trace, gradient(side, at)}, epsilons + side % Limits.elements)
            .along(weight * normal);
      };
      const State<T> one_sided_fluxes =
          face.kind() != FaceKind::interior
              ? received(face.right(), point)
              : one_sided_flux(left, face.left(), point, viscous.ldg.left_weight) +
                    one_sided_flux(right, face.right(), right_point, viscous.ldg.right_weight);
      const FaceTraits<bool> traits = traits_of(face.kind());
      const State<T> flux = inviscid_flux(stage.riemann, stage.gas, left, right, normal, traits) +
                            viscous.ldg.penalty(left, right, normal, traits) + one_sided_fluxes;
      traces.set(face.left(), point, flux);
      traces.set(face.right(), right_point, -flux);
    };
    Faces::each_point(thread.index, thread.work, Faces::face_count, solve_point);
  }
};

}  // namespace squall
