// Finds the faces and elements that a patch needs for the one-sided fluxes that it publishes.
#pragma once

#include "partition/layout.hpp"

namespace squall {

// Says which sides of a face have any weight in its viscous flux.
struct WeightedSides {
  WeightedSides(double left_weight, double right_weight)
      : left(left_weight != 0), right(right_weight != 0) {}

  bool has_weight(bool is_left) const { return is_left ? left : right; }

  bool left;
  bool right;
};

// Says whether an element must write its one-sided flux on a face to the face's slot.
inline bool publishes_flux(const FaceLink& link, const FaceSlots& slots, WeightedSides sides) {
  return slots.write != FaceSlots::none && (link.on_boundary() || sides.has_weight(link.is_left));
}

// Notes the halo slots to which the far side publishes nothing.
void mark_halo_without_flux(PatchLayout& layout, const MeshPart& part, WeightedSides sides);

// Gives each element its role, and sorts each patch by role, so that a gradient pass can stop
// early.
void order_for_gradient_pass(PatchLayout& layout, const MeshPart& part, WeightedSides sides);

// Hexahedra are not sorted. Each side of a face between two of them gets a slot for its one-sided
// flux, if that has any weight.
void number_flux_slots(PatchLayout& layout, const MeshPart& part, WeightedSides sides);

}  // namespace squall
