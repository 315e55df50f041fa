// Compiles a fused kernel for one case alone.
#pragma once

#include "kernels/patch/arguments.hpp"
#include "kernels/patch/features.hpp"

namespace squall {

// Overwrites the arguments that never change. NVRTC is given the features as constants, and so
// drops the code for any other values.
template <class T>
SQUALL_INLINE void specialise(StageArguments<T>& stage, int dimensions, int face_points,
                              const KernelFeatures& features) {
  StageRegisters<T>& registers = stage.registers;
  stage.riemann.solver = features.riemann_solver;
  stage.inbox.points = stage.outbox.slots.points = face_points;
  stage.inbox.values = stage.outbox.slots.values =
      slot_values(dimensions, face_points, features.has_filter, sizeof(T));
  if (features.boundaries.is_empty()) stage.outbox.boundary_faces = 0;
  if (!features.has_filter) stage.filter.pass = FilterPass::skip;
  if (features.has_filter) stage.gas.gamma = static_cast<T>(features.gamma);
  if (!features.has_source) registers.source = nullptr;
  if (!features.has_local_dt) registers.local_dt = nullptr;
  if (!features.has_error_estimate) registers.error.values = nullptr;
  if (features.has_error_estimate) SQUALL_ASSUME(registers.error.values != nullptr);
  if (!features.has_direct_halo)
    stage.outbox.slots.is_polled = stage.viscous.one_sided_fluxes.is_polled = false;
  if (!features.is_viscous) {
    stage.viscous.pass = ViscousPass::none;
    return;
  }

  ViscousArguments<T>& viscous = stage.viscous;
  viscous.diffusion.viscosity.follows_sutherland = features.follows_sutherland;
  viscous.diffusion.has_artificial = features.has_artificial_viscosity;
  viscous.ldg.left_weight = static_cast<T>(features.left_weight);
  viscous.ldg.right_weight = static_cast<T>(features.right_weight);
  viscous.ldg.has_free_walls &= viscous.diffusion.has_artificial;
  viscous.one_sided_fluxes.points = face_points;
  viscous.one_sided_fluxes.values = slot_values(dimensions, face_points, false, sizeof(T));
  using enum ViscousPass;
  if (features.is_gradient_pass) {
    viscous.pass = viscous.pass == one_sided ? one_sided : gradients;
    registers.update = Update::rhs;
    stage.filter.pass = FilterPass::skip;
  } else {
    viscous.pass = registers.update == Update::none ? none : fluxes;
  }
}

template <class T>
SQUALL_INLINE void specialise(PatchArguments<T>& arguments, int dimensions, int face_points,
                              const KernelFeatures& features) {
  specialise(arguments.stage, dimensions, face_points, features);
  if (!features.has_curved_patches)
    arguments.tables.curved_patches = arguments.hexahedra.curved_patches = nullptr;
  if (!features.has_rates) arguments.rates.max_rate = nullptr;
  arguments.rates.ghosts.is_single = sizeof(T) == 4;
  arguments.rates.viscous.is_on = features.is_viscous;
  if (!features.has_both_shapes) arguments.joins_previous = false;
}

}  // namespace squall
