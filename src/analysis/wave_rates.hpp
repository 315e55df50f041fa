// Finds dt = cfl/((2 order + 1) rate). The rate is that of the fastest wave, and of any diffusion,
// in each element and at its boundaries.
#pragma once

#include "discretisation/discretisation.hpp"
#include "discretisation/element_scalars.hpp"
#include "discretisation/register.hpp"
#include "kernels/analysis/rates.hpp"
#include "parallel/device_reduction.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

class WaveRates {
 public:
  WaveRates(const Job& job, const Discretisation& discretisation, const Settings& settings,
            const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
            const FieldLayout& layout);

  // Computes the rates and, if `local_dt` is given, stores each element's own dt in it.
  void update(const SolutionViews& solution, GhostView ghosts, ElementScalars* local_dt) const;

  // Returns the minimum dt over the whole mesh. Collective.
  double min_stable_dt() const { return courant() / rates_.collect().max_abs; }

 private:
  struct Block {
    Shape shape;
    Index count;
    Buffer<int> elements;
    Buffer<int> storage_indices;
    Buffer<double> gradients;
    Buffer<int> first_ghost_points = {};
    Buffer<GhostPoint> ghost_points = {};
  };

  double courant() const { return settings_.time.cfl.number / (2 * settings_.order + 1); }
  std::vector<double> gradients(Shape shape, const std::vector<int>& elements) const;
  void list_ghost_points(Device& device, const std::vector<BoundaryCondition>& conditions,
                         const BlockLayout& layout, const std::vector<int>& elements,
                         Block& block) const;

  const Discretisation& discretisation_;
  const Settings& settings_;
  std::vector<Block> blocks_;
  DeviceReduction rates_;
  Pointwise<ElementRates> kernel_;
};

}  // namespace squall
