// Builds the tables that a fused kernel reads.
#pragma once

#include <vector>

#include "kernels/patch/tables.hpp"
#include "paths/kernel_path.hpp"
#include "paths/viscous_ordering.hpp"

namespace squall {

// Holds the arrays of PatchTables on the host.
template <class T>
struct HostPatchTables {
  HostPatchTables(const Discretisation& discretisation, const BlockLayout& layout, Shape shape,
                  const PatchFormat& format, const KernelFeatures& features,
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
