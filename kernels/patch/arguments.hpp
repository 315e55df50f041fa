// The arguments of a fused kernel.
#pragma once

#include "kernels/analysis/rates.hpp"
#include "kernels/patch/hex_tables.hpp"
#include "kernels/patch/tables.hpp"
#include "kernels/stage.hpp"

namespace squall {

// A launch takes `count` patches from `first` on: the first `forwards` in order, and the rest in
// reverse. Reversing at every other stage finds the last patches still in the cache.
struct PatchOrder {
  int first;
  int count;
  int forwards;

  SQUALL_INLINE int patch(int i) const {
    return first + (i < forwards ? i : count - 1 + forwards - i);
  }
};

template <class T>
struct PatchArguments {
  StageArguments<T> stage;
  PatchTables<T> tables;
  PatchOrder order;
  ElementRates rates = {};  // With a `max_rate`, a GPU also finds the wave rates of the output.

  // If set, the previous launch is the same pass on another shape, and a GPU runs the two together.
  bool joins_previous = false;
  HexTables<T> hexahedra = {};  // Hexahedra have these in place of `tables`.

  SQUALL_INLINE bool finds_rates() const { return rates.max_rate != nullptr; }

  SQUALL_INLINE PassExtent extent(Index patch) const {
    constexpr int all = 1 << 20;
    return stage.viscous.pass == ViscousPass::one_sided ? tables.pass_extents[patch]
                                                        : PassExtent{0, all, all, all};
  }
};

}  // namespace squall
