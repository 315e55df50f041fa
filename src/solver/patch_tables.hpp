// Builds the tables that a fused kernel reads.
#pragma once

#include <vector>

#include "solver/discretisation.hpp"

namespace squall {

// PatchTables, on the host.
template <class T>
struct HostPatchTables {
  HostPatchTables(const Discretisation& discretisation, const BlockLayout& layout, Shape shape,
                  const PatchFormat& format);

  std::vector<int> sizes;
  std::vector<PatchFace> faces;
  std::vector<PerimeterFace> perimeter;
  std::vector<Vec2<T>> normals;
  std::vector<T> straight_maps;
  std::vector<int> slabs;
  std::vector<int> is_curved;
  std::vector<Vec2<T>> curved_normals;
  std::vector<T> curved_metrics;
};

}  // namespace squall
