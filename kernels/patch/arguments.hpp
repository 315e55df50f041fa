// The arguments of a fused kernel.
#pragma once

#include "kernels/patch/tables.hpp"
#include "kernels/stage.hpp"

namespace squall {

template <class T>
struct PatchArguments {
  StageArguments<T> stage;
  PatchTables<T> tables;
  int first_patch;
  int direction;  // This is +1 or -1. Reversing at each stage finds the last patches in cache.

  SQUALL_INLINE PassExtent extent(Index patch) const {
    constexpr int all = 1 << 20;
    return stage.viscous.pass == ViscousPass::one_sided ? tables.pass_extents[patch]
                                                        : PassExtent{0, all, all, all};
  }

  // Stores the error that one of an element's `parts` workers has found.
  SQUALL_INLINE void store_error(Index patch, int capacity, int element, int part, int parts,
                                 T error) const {
    stage.registers.error.parts[(patch * capacity + element) * parts + part] =
        element < tables.sizes[patch] ? error : 0;
  }
};

}  // namespace squall
