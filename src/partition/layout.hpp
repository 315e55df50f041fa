// Where a rank keeps its elements, and the slots through which its patches exchange traces.
#pragma once

#include <vector>

#include "partition/patches.hpp"

namespace squall {

// Both slots are `none` for a face inside a patch.
struct FaceSlots {
  static constexpr int none = -1;

  int read = none;   // The trace from across the face arrives in this slot.
  int write = none;  // The face's own trace goes to this slot.
};

// The roles are assigned in paths/viscous_ordering.hpp.
enum class GradientRole : std::uint8_t { publisher, neighbour, none };

struct BlockLayout {
  int capacity = 1;                  // A patch has this many storage indices.
  std::vector<int> elements;         // [storage index]; unused entries hold no_element.
  std::vector<int> storage_indices;  // [element]
  int halo_patches = 0;              // This many leading patches exchange traces with other ranks.
  std::vector<std::array<FaceSlots, max_faces>> slots;       // [element][face]
  std::vector<std::array<FaceSlots, max_faces>> flux_slots;  // Only fused hexahedra have their own.
  std::vector<GradientRole> roles;  // [element]; only the Navier-Stokes equations use them.

  int patch_count() const { return static_cast<int>(elements.size()) / capacity; }
};

// A rank receives `faces` halo slots from a neighbour, and sends it as many with the same numbers.
struct HaloNeighbour {
  int rank;
  int first;  // This offset counts from the first halo slot.
  int faces;
};

// The slots of boundaries come first, then those of faces between patches, then the halo.
struct PatchLayout {
  PerShape<BlockLayout> blocks;
  std::vector<ElementFace> boundary_faces;  // [slot], one boundary after another
  int local_slots = 0;
  int halo_slots = 0;
  int flux_slots = 0;  // The one-sided fluxes have this many local slots.
  std::vector<HaloNeighbour> neighbours;
  std::vector<bool> gets_no_flux;  // [halo slot], or empty if each gets a one-sided flux
};

// With `periodic_halo`, periodic faces are halo faces even where one rank owns both sides.
PatchLayout make_layout(const MeshPart& part, const PerShape<PatchLimits>& limits,
                        bool periodic_halo);

}  // namespace squall
