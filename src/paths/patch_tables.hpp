// Builds the tables that a fused kernel reads.
#pragma once

#include <vector>

#include "kernels/patch/tables.hpp"
#include "paths/kernel_path.hpp"
#include "paths/viscous_ordering.hpp"

namespace squall {

inline WeightedSides weighted_sides(const Ldg<double>& ldg) {
  return {ldg.left_weight != 0, ldg.right_weight != 0};
}

// PatchTables, on the host.
template <class T>
struct HostPatchTables {
  HostPatchTables(const Discretisation& discretisation, const BlockLayout& layout, Shape shape,
                  const PatchFormat& format, const StageFeatures& features,
                  const std::vector<FaceKind>& boundaries);

  std::vector<int> sizes;
  std::vector<PatchFace> faces;
  std::vector<PerimeterFace> perimeter;
  std::vector<Vec2<T>> normals;
  std::vector<T> straight_maps;
  std::vector<int> curved_patches;
  std::vector<int> is_curved;
  std::vector<Vec2<T>> curved_normals;
  std::vector<T> curved_metrics;
  std::vector<PassExtent> pass_extents;
};

}  // namespace squall
