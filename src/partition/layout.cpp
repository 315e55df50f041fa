#include "partition/layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace squall {
namespace {

class LayoutBuilder {
 public:
  LayoutBuilder(const MeshPart& part, bool periodic_halo)
      : part_(part), periodic_halo_(periodic_halo) {}

  PatchLayout build(const PerShape<PatchLimits>& limits) && {
    for (const Shape shape : all_shapes) assign_storage(shape, limits[shape]);

    std::vector<ElementFace> between_patches;
    std::map<int, std::vector<ElementFace>> halo;
    for (const Shape shape : all_shapes) {
      for (const int element : layout_.blocks[shape].elements) {
        for (int face = 0; element != no_element && face < face_count(shape); ++face) {
          const ElementFace own{shape, element, face};
          if (link(own).on_boundary()) {
            layout_.boundary_faces.push_back(own);
          } else if (crosses_halo(link(own))) {
            halo[part_.neighbour(link(own)).rank].push_back(own);
          } else if (!is_inside_patch(own)) {
            between_patches.push_back(own);
          }
        }
      }
    }
    number_local_slots(between_patches);
    for (auto& [rank, faces] : halo) number_halo_slots(rank, faces);
    layout_.flux_slots = layout_.local_slots;
    return std::move(layout_);
  }

 private:
  const FaceLink& link(const ElementFace& face) const {
    return part_.blocks[face.shape].elements[face.element].links[face.face];
  }

  ElementFace across(const ElementFace& face) const {
    return {link(face).shape, link(face).element, link(face).face};
  }

  FaceSlots& slots(const ElementFace& face) {
    return layout_.blocks[face.shape].slots[face.element][face.face];
  }

  bool crosses_halo(const FaceLink& link) const {
    return link.element != FaceLink::none &&
           (part_.neighbour(link).rank != part_.rank || (periodic_halo_ && link.periodic));
  }

  bool is_inside_patch(const ElementFace& face) const {
    const BlockLayout& block = layout_.blocks[face.shape];
    return can_share_patch(part_, face.shape, link(face)) &&
           block.storage_indices[face.element] / block.capacity ==
               block.storage_indices[link(face).element] / block.capacity;
  }

  void assign_storage(Shape shape, PatchLimits limits) {
    const PartBlock& part = part_.blocks[shape];
    std::vector<int> patches(part.size());
    std::iota(patches.begin(), patches.end(), 0);
    if (limits.elements > 1) patches = make_patches(part_, shape, limits);

    const auto touches_halo = [&](int element) {
      if (element == no_element) return false;
      const auto& links = part.elements[element].links;
      return std::any_of(links.begin(), links.end(),
                         [&](const FaceLink& link) { return crosses_halo(link); });
    };
    BlockLayout& block = layout_.blocks[shape];
    block.capacity = limits.elements;
    std::vector<int> interior;
    for (auto patch = patches.begin(); patch != patches.end(); patch += block.capacity) {
      const bool on_halo = std::any_of(patch, patch + block.capacity, touches_halo);
      std::vector<int>& list = on_halo ? block.elements : interior;
      list.insert(list.end(), patch, patch + block.capacity);
    }
    block.halo_patches = block.patch_count();
    block.elements.insert(block.elements.end(), interior.begin(), interior.end());

    block.slots.resize(part.size());
    block.storage_indices.resize(part.size());
    for (int storage_index = 0; storage_index < std::ssize(block.elements); ++storage_index) {
      if (block.elements[storage_index] != no_element)
        block.storage_indices[block.elements[storage_index]] = storage_index;
    }
  }

  void number_local_slots(const std::vector<ElementFace>& between_patches) {
    std::stable_sort(layout_.boundary_faces.begin(), layout_.boundary_faces.end(),
                     [&](const ElementFace& a, const ElementFace& b) {
                       return link(a).boundary < link(b).boundary;
                     });
    for (const ElementFace& face : layout_.boundary_faces) {
      slots(face).read = slots(face).write = layout_.local_slots++;
    }
    for (const ElementFace& face : between_patches) {
      slots(face).read = slots(across(face)).write = layout_.local_slots++;
    }
  }

  // Both ranks order a message by the faces that wrote it, as the whole mesh numbers them.
  void number_halo_slots(int rank, std::vector<ElementFace>& faces) {
    const auto key = [&](const ElementFace& face) {
      return std::tuple(face.shape, part_.blocks[face.shape].elements[face.element].mesh_index,
                        face.face);
    };
    const int count = static_cast<int>(faces.size());
    const int first = layout_.local_slots + layout_.halo_slots;
    layout_.neighbours.push_back({rank, layout_.halo_slots, count});
    layout_.halo_slots += count;

    std::sort(faces.begin(), faces.end(), [&](const ElementFace& a, const ElementFace& b) {
      return key(across(a)) < key(across(b));
    });
    for (int i = 0; i < count; ++i) slots(faces[i]).read = first + i;
    std::sort(faces.begin(), faces.end(),
              [&](const ElementFace& a, const ElementFace& b) { return key(a) < key(b); });
    for (int i = 0; i < count; ++i) slots(faces[i]).write = first + i;
  }

  const MeshPart& part_;
  bool periodic_halo_;
  PatchLayout layout_;
};

}  // namespace

PatchLayout make_layout(const MeshPart& part, const PerShape<PatchLimits>& limits,
                        bool periodic_halo) {
  return LayoutBuilder(part, periodic_halo).build(limits);
}

}  // namespace squall
