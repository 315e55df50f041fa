// Chooses between the fused path and the matrix path, and builds the one that is chosen.
#pragma once

#include <memory>

#include "parallel/job.hpp"
#include "paths/fused_path.hpp"
#include "paths/matrix_path.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

// These options do not change the equations.
struct PathOptions {
  Precision precision;
  // Without these formats, the operator takes the matrix path.
  std::optional<PerShape<PatchFormat>> fused_formats = {};
  bool periodic_halo = false;
  bool has_error_estimate = false;  // If set, a stage may be asked for an error estimate.
  bool has_local_dt = false;
  bool has_rates = false;   // If set, a GPU's stage may be asked for its wave rates.
  bool is_guarded = false;  // If set, the launches of fused kernels may have guards.
};

// Returns the formats of the fused kernels, if the device has one for every shape of this case.
std::optional<PerShape<PatchFormat>> fused_formats(const Device& device,
                                                   const Discretisation& discretisation,
                                                   const Physics& physics, Precision precision);

PatchLayout lay_out_patches(const MeshPart& part, const Physics& physics,
                            const PathOptions& options);

PathInputs path_inputs(const Job& job, const Discretisation& discretisation, const Physics& physics,
                       const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
                       const PathOptions& options);

template <class T>
std::unique_ptr<KernelPath<T>> make_path(const PathInputs& inputs, const PathOptions& options) {
  return options.fused_formats ? make_fused_path<T>(inputs, *options.fused_formats)
                               : make_matrix_path<T>(inputs);
}

}  // namespace squall
