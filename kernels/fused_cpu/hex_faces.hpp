// Moves the values on a face of a pack of hexahedra between packs and slots.
//
// A *row* holds one element's values as a slot does, [variable][point]. A whole face moves at once,
// since transposing rows takes a fifth of the instructions that moving each value alone does.
#pragma once

#include "kernels/patch/hex_tables.hpp"
#include "kernels/simd/transpose.hpp"
#include "kernels/slots.hpp"

namespace squall {

template <class V, int N>
class PackedFace {
  using T = typename V::Scalar;

 public:
  static constexpr int points = N * N;
  static constexpr int count = variables_in(3) * points;
  static_assert(count >= V::lanes);

  struct alignas(V) Row {
    T values[count];
  };
  using Rows = Row[V::lanes];

  SQUALL_INLINE State<V, 3> get(int point) const { return load_state<3>(packs_ + point, points); }
  SQUALL_INLINE void set(int point, const State<V, 3>& state) {
    store_state(packs_ + point, points, state);
  }

  // Takes what lies across the face of each lane. `source(link)` is that row, or null for zeros.
  template <class Source>
  SQUALL_OUTLINE void receive(const HexLink* links, const Source& source) {
    static constexpr Row zeros{};
    Rows turned;
    const T* rows[V::lanes];
    for (int lane = 0; lane < V::lanes; ++lane) {
      const T* const row = source(links[lane]);
      rows[lane] = row == nullptr ? zeros.values : row;
      const Orientation orientation = links[lane].orientation;
      if (row == nullptr || orientation.bits == 0) continue;
      for (int point = 0; point < points; ++point)
        store_state(turned[lane].values + point, points,
                    slot_state<3>(row, points, orientation.facing(point, N)));
      rows[lane] = turned[lane].values;
    }
    rows_to_packs(rows, count, packs_);
  }

  // `target(lane)` may give a place for that lane's row, which otherwise goes to `spare`.
  template <class Target>
  SQUALL_INLINE void unpack(Rows& spare, const Target& target) const {
    T* rows[V::lanes];
    for (int lane = 0; lane < V::lanes; ++lane) {
      T* const row = target(lane);
      rows[lane] = row == nullptr ? spare[lane].values : row;
    }
    packs_to_rows(packs_, count, rows);
  }

  // A slot that takes more than a plain copy is filled point by point.
  template <class Mail>
  SQUALL_OUTLINE void send(const HexLink* links, const Mail& mail) const {
    Rows spare;
    unpack(spare, [&](int lane) {
      const int slot = mail.slot(links[lane]);
      return slot != HexLink::none && mail.is_plain(slot) ? mail.slots().first_value(slot)
                                                          : nullptr;
    });
    for (int lane = 0; lane < V::lanes; ++lane) {
      const int slot = mail.slot(links[lane]);
      if (slot == HexLink::none || mail.is_plain(slot)) continue;
      for (int point = 0; point < points; ++point)
        mail.put(slot, point, slot_state<3>(spare[lane].values, points, point));
    }
  }

 private:
  V packs_[count];
};

}  // namespace squall
