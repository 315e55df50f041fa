// Finds dt = cfl/((2 order + 1) rate). The rate is that of the fastest wave, and of any diffusion,
// in each element and at its boundaries.
#pragma once

#include "discretisation/discretisation.hpp"
#include "discretisation/element_scalars.hpp"
#include "discretisation/register.hpp"
#include "kernels/analysis/rates.hpp"
#include "parallel/job.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

class WaveRates {
 public:
  WaveRates(const Job& job, const Discretisation& discretisation, const Settings& settings,
            const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
            const FieldLayout& layout);

  // Returns the arguments with which a kernel raises `max_rate` to the rates, and stores each
  // element's own dt in `local_dt`. Either may be null. `launch` runs that as a kernel of its own.
  PerShape<ElementRates> arguments(const SolutionViews& solution, GhostView ghosts,
                                   Accumulator* max_rate, ElementScalars* local_dt) const;
  void launch(const PerShape<ElementRates>& arguments) const;

  double courant() const { return settings_.time.cfl.number / (2 * settings_.order + 1); }

 private:
  struct Block {
    int count = 0;
    Buffer<RatedElement> elements;
    Buffer<TrilinearMap<double>> trilinear_maps;
    Buffer<Point> reference_points;
    Buffer<double> gradients;
    Buffer<GhostPoint> ghost_points;
  };

  Block make_block(Shape shape, const std::vector<BoundaryCondition>& conditions,
                   const BlockLayout& patches, const ShapeStorage& storage) const;

  Device& device_;
  const Discretisation& discretisation_;
  const Settings& settings_;
  PerShape<Block> blocks_;
  Pointwise<ElementRates> kernel_;
};

}  // namespace squall
