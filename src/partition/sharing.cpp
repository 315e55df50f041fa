#include "partition/sharing.hpp"

#include <algorithm>

namespace squall {

void order_for_sharing(Layout& layout, const MeshPart& part, SharingSides sides) {
  for (const Shape shape : all_shapes) {
    BlockLayout& block = layout.blocks[shape];
    block.roles.assign(block.places.size(), SharingRole::none);
    for (int element = 0; element < std::ssize(block.roles); ++element) {
      const auto& links = part.blocks[shape].elements[element].links;
      const auto& slots = block.slots[element];
      for (int face = 0; face < face_count(shape); ++face) {
        if (publishes_share(links[face], slots[face], sides))
          block.roles[element] = SharingRole::publisher;
      }
      for (int face = 0; face < face_count(shape) && block.roles[element] == SharingRole::publisher;
           ++face) {
        if (slots[face].read != FaceSlots::none) continue;
        SharingRole& across = block.roles[links[face].element];
        across = std::min(across, SharingRole::neighbour);
      }
    }

    for (auto patch = block.elements.begin(); patch != block.elements.end();
         patch += block.capacity) {
      const auto end = std::find(patch, patch + block.capacity, no_element);
      std::stable_sort(patch, end, [&](int a, int b) { return block.roles[a] < block.roles[b]; });
      for (auto at = patch; at != end; ++at)
        block.places[*at] = static_cast<int>(at - block.elements.begin());
    }
  }
}

}  // namespace squall
