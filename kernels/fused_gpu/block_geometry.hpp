// The geometry of the element that a GPU thread works on.
#pragma once

#include "kernels/fused_gpu/loads.hpp"
#include "kernels/patch/tables.hpp"

namespace squall {

// A patch has `Elements` elements, with `Points` solution points each.
template <class T, int Elements, int Points>
struct BlockGeometry {
  static constexpr int patch_metric_values = metric_components * Points * Elements;

  int curved_patch;
  int curved;
  StraightMap<T> map;

  // The flags and the map load separately, so that the wait between them overlaps the solution's.
  SQUALL_INLINE void load_flags(const PatchTables<T>& tables, Index patch, int element) {
    curved_patch = tables.curved_patch(patch);
    curved = tables.curved_patches != nullptr ? tables.is_curved[patch * Elements + element] : 0;
  }

  SQUALL_INLINE void load_map(const PatchTables<T>& tables, Index patch, int element) {
    if (!is_curved()) {
      const T* maps = tables.straight_maps + patch * StraightMap<T>::components * Elements;
      map = StraightMap<T>::load(maps + element, Elements);
    }
  }

  SQUALL_INLINE bool is_curved() const { return curved != 0; }

  SQUALL_INLINE T stored_metric(const PatchTables<T>& tables, int offset) const {
    return load_once(tables.curved_metrics + Index{curved_patch} * patch_metric_values + offset);
  }

  // Returns the metric at a point of a quadrilateral. Stored terms are at `offset(component)`.
  template <class Offset>
  SQUALL_INLINE Metric<T> metric(const PatchTables<T>& tables, T xi, T eta,
                                 const Offset& offset) const {
    if (!is_curved()) return metric_of(map.along_xi(eta), map.along_eta(xi));
    return load_metric([&](int component) { return stored_metric(tables, offset(component)); });
  }
};

}  // namespace squall
