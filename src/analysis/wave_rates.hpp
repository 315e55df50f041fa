// Steps of cfl/((2 order + 1) rate), the rate being that of the fastest wave, and of any diffusion,
// in each element and at its boundaries.
#pragma once

#include "integrators/controller.hpp"
#include "parallel/device_reduction.hpp"

namespace squall {

class WaveRates {
 public:
  explicit WaveRates(const ControllerContext& context);

  // Also sets the stepper's local steps, if it has them.
  void update() const;

  // Of the whole mesh. Collective.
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

  double courant() const {
    return context_.settings.time.cfl.number / (2 * context_.settings.order + 1);
  }
  std::vector<double> gradients(Shape shape, const std::vector<int>& elements) const;
  void list_ghost_points(Block& block, const std::vector<int>& elements) const;

  ControllerContext context_;
  std::vector<Block> blocks_;
  DeviceReduction rates_;
  Pointwise<ElementRates> kernel_;
};

}  // namespace squall
