// Steps of cfl/((2 order + 1) rate), the rate being that of the fastest wave, and of any diffusion,
// in each element and at its boundaries.
#pragma once

#include "parallel/tallies.hpp"
#include "solver/controller.hpp"

namespace squall {

class WaveRates {
 public:
  explicit WaveRates(const Controlled& run);

  // Also sets the stepper's local steps, if it has them.
  void update() const;

  // Of the whole mesh. Collective.
  double least_step() const { return courant() / rates_.collect().greatest; }

 private:
  struct Block {
    Shape shape;
    Index count;
    Buffer<int> elements;
    Buffer<int> places;
    Buffer<double> gradients;
    Buffer<int> first_ghost_points = {};
    Buffer<GhostPoint> ghost_points = {};
  };

  double courant() const { return run_.settings.time.cfl.number / (2 * run_.settings.order + 1); }
  std::vector<double> gradients(Shape shape, const std::vector<int>& elements) const;
  void list_ghost_points(Block& block, const std::vector<int>& elements) const;

  Controlled run_;
  std::vector<Block> blocks_;
  Tallies rates_;
  Pointwise<ElementRates> kernel_;
};

}  // namespace squall
