// The two kinds of values that a hexahedron sends through slots.
//
// A slot is *plain* if it takes a copy of the values, by any stores. `put` fills one point of any
// slot. V only keeps the copies of different instruction sets apart.
#pragma once

#include "kernels/patch/hex_tables.hpp"
#include "kernels/stage.hpp"

namespace squall {

template <class V, class T>
struct TraceMail {
  const StageArguments<T>& stage;

  SQUALL_INLINE static int slot(const HexLink& link) { return link.write_slot; }
  SQUALL_INLINE const SlotSet<T>& slots() const { return stage.outbox.slots; }
  SQUALL_INLINE bool is_plain(int slot) const {
    return !stage.outbox.is_boundary(slot) && !slots().is_watched(slot);
  }
  SQUALL_OUTLINE void put(int slot, int point, const State<T, 3>& trace) const {
    stage.outbox.publish(stage.gas, slot, point, trace);
  }
};

template <class V, class T>
struct FluxMail {
  const StageArguments<T>& stage;

  SQUALL_INLINE static int slot(const HexLink& link) { return link.write_flux; }
  SQUALL_INLINE const SlotSet<T>& slots() const { return stage.viscous.one_sided_fluxes; }
  SQUALL_INLINE bool is_plain(int slot) const { return !slots().is_watched(slot); }
  SQUALL_INLINE void put(int slot, int point, const State<T, 3>& flux) const {
    slots().store(slot, point, flux);
  }
};

}  // namespace squall
