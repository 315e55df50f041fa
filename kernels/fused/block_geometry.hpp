// The geometry of the element that a GPU thread works on.
#pragma once

#include "kernels/fused/load_once.hpp"
#include "kernels/fused/patch.hpp"

namespace squall {

// For a patch of `Elements` elements with `Points` solution points each.
template <class T, int Elements, int Points>
struct BlockGeometry {
  static constexpr int slab_values = metric_components * Points * Elements;

  int slab;
  int curved;
  StraightMap<T> map;

  // Loading comes in two steps, so that the wait between them can overlap the solution's.
  SQUALL_INLINE void load_flags(const PatchTables<T>& tables, Index patch, int element) {
    slab = tables.slab(patch);
    curved = tables.slabs != nullptr ? tables.is_curved[patch * Elements + element] : 0;
  }

  SQUALL_INLINE void load_map(const PatchTables<T>& tables, Index patch, int element) {
    if (!is_curved()) {
      const T* maps = tables.straight_maps + patch * StraightMap<T>::components * Elements;
      map = StraightMap<T>::load(maps + element, Elements);
    }
  }

  SQUALL_INLINE bool is_curved() const { return curved != 0; }

  SQUALL_INLINE T stored_metric(const PatchTables<T>& tables, int offset) const {
    return load_once(tables.curved_metrics + Index{slab} * slab_values + offset);
  }
};

}  // namespace squall
