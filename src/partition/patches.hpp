// Groups a rank's elements of one shape into compact patches.
#pragma once

#include <vector>

#include "kernels/patch/limits.hpp"
#include "partition/mesh_part.hpp"

namespace squall {

// Says whether a face can lie inside a patch, should both its elements fall in the same one.
bool can_share_patch(const MeshPart& part, Shape shape, const FaceLink& link);

// Returns `limits.elements` entries for each patch; unused ones come last and hold `no_element`. No
// patch exceeds the limits. Neighbouring patches tend to be close in the list.
std::vector<int> make_patches(const MeshPart& part, Shape shape, PatchLimits limits);

inline constexpr int no_element = -1;

}  // namespace squall
