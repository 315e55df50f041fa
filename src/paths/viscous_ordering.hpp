// Which faces and elements of a patch have a part in the viscous shares that it publishes.
#pragma once

#include "partition/layout.hpp"

namespace squall {

// The sides of a face whose viscous flux has any weight.
struct WeightedSides {
  WeightedSides(double left_weight, double right_weight)
      : left(left_weight != 0), right(right_weight != 0) {}

  bool left;
  bool right;
};

// Whether a face's own share must be written to its slot.
inline bool publishes_flux(const FaceLink& link, const FaceSlots& slots, WeightedSides sides) {
  return slots.write != FaceSlots::none &&
         (link.on_boundary() || (link.is_left ? sides.left : sides.right));
}

// Gives each element its role, and sorts each patch by that, so that a pass for shares can stop
// early.
void order_for_gradient_pass(PatchLayout& layout, const MeshPart& part, WeightedSides sides);

}  // namespace squall
