// Where a rank keeps its elements, and the slots through which its patches exchange traces.
#pragma once

#include <vector>

#include "partition/patches.hpp"

namespace squall {

// Both are `none` for a face inside a patch.
struct FaceSlots {
  static constexpr int none = -1;

  int read = none;   // where the trace from across the face arrives
  int write = none;  // where the face's own trace goes
};

enum class GradientRole : std::uint8_t { publisher, neighbour, none };  // see sharing.hpp

struct BlockLayout {
  int capacity = 1;                  // places in a patch
  std::vector<int> elements;         // by place; some are no_element
  std::vector<int> storage_indices;  // by element
  int perimeter = 0;                 // no patch has more faces on its perimeter
  int halo_patches = 0;              // the first so many read from and write to other ranks
  std::vector<std::array<FaceSlots, max_faces>> slots;  // by element
  std::vector<GradientRole> roles;  // by element, for the Navier-Stokes equations

  int patch_count() const { return static_cast<int>(elements.size()) / capacity; }
};

// A run of halo slots is received from each neighbouring rank, and a run as long is sent to it.
struct HaloNeighbour {
  int rank;
  int first_received;  // counted from the first halo slot
  int first_sent;
  int faces;
};

// Slots are numbered: boundaries, faces between patches, then the halo.
struct PatchLayout {
  PerShape<BlockLayout> blocks;
  std::vector<ElementFace> boundary_faces;  // by slot, one boundary after another
  int local_slots = 0;
  int halo_slots = 0;
  std::vector<HaloNeighbour> neighbours;

  int halo_faces() const { return halo_slots / 2; }
};

// With `periodic_halo`, periodic faces go through MPI even where one rank owns both sides.
PatchLayout make_layout(const MeshPart& part, const PerShape<PatchLimits>& limits,
                        bool periodic_halo);

}  // namespace squall
