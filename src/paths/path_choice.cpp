#include "paths/path_choice.hpp"

#include "element/operator_table.hpp"
#include "kernels/patch/hex_tables.hpp"
#include "paths/viscous_ordering.hpp"

namespace squall {
namespace {

bool has_fused_kernel(const ElementForm& form) {
  if (!form.is_hexahedron()) return form.face_points <= max_face_points;
  return form.is_aligned() && form.order >= 1 && form.order <= max_fused_hex_order;
}

}  // namespace

std::optional<PerShape<PatchFormat>> fused_formats(const Device& device,
                                                   const Discretisation& discretisation,
                                                   const Physics& physics, Precision precision) {
  PerShape<PatchFormat> formats;
  for (const Shape shape : discretisation.shapes()) {
    const ElementForm form = form_of(discretisation.reference(shape), device.is_gpu());
    if (!has_fused_kernel(form)) return std::nullopt;
    const std::optional<PatchFormat> format = device.patch_format(
        {form, precision, discretisation.part().blocks[shape].size(), physics.viscous.has_value()});
    if (!format) return std::nullopt;
    formats[shape] = *format;
  }
  return formats;
}

// On the matrix path every element is its own patch, so every face has slots.
PatchLayout lay_out_patches(const MeshPart& part, const Physics& physics,
                            const PathOptions& options) {
  const auto& formats = options.fused_formats;
  PerShape<PatchLimits> limits;
  for (const Shape shape : all_shapes)
    limits[shape] = formats ? (*formats)[shape].limits : PatchLimits{1, max_faces};
  PatchLayout layout = make_layout(part, limits, options.periodic_halo);
  if (const auto& viscous = physics.viscous; viscous && formats) {
    const WeightedSides sides{viscous->ldg.left_weight, viscous->ldg.right_weight};
    mark_halo_without_flux(layout, part, sides);
    part.dimensions() == 3 ? number_flux_slots(layout, part, sides)
                           : order_for_gradient_pass(layout, part, sides);
  }
  return layout;
}

PathInputs path_inputs(const Job& job, const Discretisation& discretisation, const Physics& physics,
                       const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
                       const PathOptions& options) {
  std::vector<FaceKind> kinds(conditions.size());
  std::transform(conditions.begin(), conditions.end(), kinds.begin(),
                 [](const BoundaryCondition& condition) { return traits_of(condition.type).kind; });
  // No feature depends on the part, so all ranks use the same compiled kernels.
  KernelFeatures features{.riemann_solver = physics.riemann.solver,
                          .has_curved_patches = discretisation.may_have_curved_metrics(),
                          .has_filter = physics.entropy_filter.has_value(),
                          .gamma = physics.entropy_filter ? physics.gamma : 0,
                          .has_source = physics.has_source(),
                          .has_error_estimate = options.has_error_estimate,
                          .has_local_dt = options.has_local_dt,
                          .has_rates = options.has_rates,
                          .has_direct_halo = job.mpi_type() == MpiType::direct &&
                                             (job.world().size() > 1 || patches.halo_slots > 0),
                          .has_both_shapes = discretisation.shapes().size() > 1};
  for (const BoundaryCondition& condition : conditions) features.boundaries.add(condition.type);
  if (const auto& viscous = physics.viscous) {
    features.is_viscous = true;
    features.follows_sutherland = viscous->viscosity.follows_sutherland;
    features.has_artificial_viscosity = viscous->artificial.has_value();
    features.left_weight = viscous->ldg.left_weight;
    features.right_weight = viscous->ldg.right_weight;
  }
  return {job.device(), discretisation, physics, patches, features, kinds, options.is_guarded};
}

}  // namespace squall
