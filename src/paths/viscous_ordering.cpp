#include "paths/viscous_ordering.hpp"

#include <algorithm>

namespace squall {

void mark_halo_without_flux(PatchLayout& layout, const MeshPart& part, WeightedSides sides) {
  layout.gets_no_flux.resize(layout.halo_slots);
  for (const Shape shape : all_shapes) {
    for (int element = 0; element < part.blocks[shape].size(); ++element) {
      for (int face = 0; face < face_count(shape); ++face) {
        const int halo_slot = layout.blocks[shape].slots[element][face].read - layout.local_slots;
        const bool is_left = part.blocks[shape].elements[element].links[face].is_left;
        if (halo_slot >= 0) layout.gets_no_flux[halo_slot] = !sides.has_weight(!is_left);
      }
    }
  }
}

void order_for_gradient_pass(PatchLayout& layout, const MeshPart& part, WeightedSides sides) {
  for (const Shape shape : all_shapes) {
    BlockLayout& block = layout.blocks[shape];
    block.roles.assign(block.storage_indices.size(), GradientRole::none);
    for (int element = 0; element < std::ssize(block.roles); ++element) {
      const auto& links = part.blocks[shape].elements[element].links;
      const auto& slots = block.slots[element];
      for (int face = 0; face < face_count(shape); ++face) {
        if (publishes_flux(links[face], slots[face], sides))
          block.roles[element] = GradientRole::publisher;
      }
      for (int face = 0;
           face < face_count(shape) && block.roles[element] == GradientRole::publisher; ++face) {
        if (slots[face].read != FaceSlots::none) continue;
        GradientRole& across = block.roles[links[face].element];
        across = std::min(across, GradientRole::neighbour);
      }
    }

    for (auto patch = block.elements.begin(); patch != block.elements.end();
         patch += block.capacity) {
      const auto end = std::find(patch, patch + block.capacity, no_element);
      std::stable_sort(patch, end, [&](int a, int b) { return block.roles[a] < block.roles[b]; });
      for (auto at = patch; at != end; ++at)
        block.storage_indices[*at] = static_cast<int>(at - block.elements.begin());
    }
  }
}

void number_flux_slots(PatchLayout& layout, const MeshPart& part, WeightedSides sides) {
  BlockLayout& block = layout.blocks[Shape::hex];
  block.flux_slots.resize(block.slots.size());
  const auto each_inner_face = [&](const auto& visit) {
    for (const int element : block.elements) {
      for (int face = 0; element != no_element && face < face_count(Shape::hex); ++face) {
        const FaceLink& link = part.blocks[Shape::hex].elements[element].links[face];
        if (!link.on_boundary())
          visit(link, block.slots[element][face], block.flux_slots[element][face]);
      }
    }
  };
  layout.flux_slots = 0;
  each_inner_face([&](const FaceLink& link, FaceSlots traces, FaceSlots& fluxes) {
    if (traces.read < layout.local_slots && sides.has_weight(!link.is_left))
      fluxes.read = block.flux_slots[link.element][link.face].write = layout.flux_slots++;
  });
  const int shift = layout.flux_slots - layout.local_slots;
  each_inner_face([&](const FaceLink& link, FaceSlots traces, FaceSlots& fluxes) {
    if (traces.read < layout.local_slots) return;
    if (sides.has_weight(!link.is_left)) fluxes.read = traces.read + shift;
    if (sides.has_weight(link.is_left)) fluxes.write = traces.write + shift;
  });
}

}  // namespace squall
