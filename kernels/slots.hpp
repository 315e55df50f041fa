// Trace slots: the only thing that passes between patches.
//
// A slot holds the states at the flux points of one face, in the order of the face that wrote it.
// With the entropy filter they are followed by that element's minimum entropy.
// A stage reads one set of slots and fills another for the next stage.
#pragma once

#include "kernels/intrinsics.hpp"
#include "kernels/physics/boundary.hpp"

namespace squall {

// Returns the number of values in a slot, which is padded to whole pairs of words.
constexpr int slot_values(int dimensions, int points, bool has_entropy, int value_bytes) {
  const int unit = dimensions == 2 ? plane_variables : 16 / value_bytes;
  return (variables_in(dimensions) * points + (has_entropy ? 1 : 0) + unit - 1) / unit * unit;
}

// In two dimensions a slot is [point][variable], because one load moves a state. In three it is
// [variable][point].
template <int Dim, class T>
SQUALL_INLINE State<T, Dim> slot_state(const T* slot, int points, int point) {
  if constexpr (Dim == 2) return reinterpret_cast<const State<T>*>(slot)[point];
  return load_state<Dim>(slot + point, points);
}

// The halo slots come last, in memory of their own: those received if the set is read, and those to
// send if it is written.
template <class T>
struct SlotSet {
  T* local;
  T* halo;
  int first_halo;
  int points;
  int values;
  bool is_polled = false;  // Other ranks read the halo slots while they are being written.

  SQUALL_INLINE T* first_value(int slot) const {
    return slot < first_halo ? local + Index{slot} * values
                             : halo + Index{slot - first_halo} * values;
  }

  SQUALL_INLINE bool is_watched(int slot) const { return is_polled && slot >= first_halo; }

  // Only a slot in two dimensions is an array of states.
  SQUALL_INLINE State<T>* face(int slot) const {
    return reinterpret_cast<State<T>*>(first_value(slot));
  }

  template <int Dim>
  SQUALL_INLINE State<T, Dim> load(int slot, int point) const {
    return slot_state<Dim>(first_value(slot), points, point);
  }

  // Nothing promises that a plain store is made only once, and a second would overwrite the mark
  // that the reader has left.
  SQUALL_INLINE void store(int slot, int point, const State<T>& state) const {
    if (!is_watched(slot)) {
      face(slot)[point] = state;
      return;
    }
    WordPair pairs[sizeof(state) / sizeof(WordPair)];
    memcpy(pairs, &state, sizeof(state));
    auto* to = reinterpret_cast<WordPair*>(face(slot) + point);
    SQUALL_UNROLL
    for (const WordPair& pair : pairs) store_fresh(to++, pair);
  }

  SQUALL_INLINE void store(int slot, int point, const State<T, 3>& state) const {
    T* const first = first_value(slot) + point;
    if (!is_watched(slot)) return store_state(first, points, state);
    SQUALL_UNROLL
    for (int k = 0; k < variables_in(3); ++k) store_fresh(first + k * points, state[k]);
  }

  // Fills what follows the states, once for each slot: a reader polls the padding too.
  template <int Dim>
  SQUALL_INLINE void store_tail(int slot, T value) const {
    if constexpr (Dim == 2) {
      if (values > plane_variables * points) store(slot, points, State<T>{{value, 0, 0, 0}});
    } else {
      for (int i = variables_in(Dim) * points; i < values; ++i)
        store_fresh(first_value(slot) + i, value);
    }
  }

  template <int Dim>
  SQUALL_INLINE T entropy(int slot) const {
    return first_value(slot)[variables_in(Dim) * points];
  }
};

template <class T>
struct BoundaryPoint {
  Vec3<T> normal;    // The normal points outward, and has unit length.
  T trace_constant;  // See slip_wall_resistance.
  BoundaryType type;
};

// A stage leaves the traces of its output in an outbox. The first `boundary_faces` slots belong to
// boundaries and take the ghost state instead, so that their readers need not tell the difference.
template <class T>
struct Outbox {
  SlotSet<T> slots;
  int boundary_faces;
  const BoundaryPoint<T>* boundary_points;
  const T* boundary_values;  // [point][primitive variable], at the time of the next stage

  SQUALL_INLINE bool is_boundary(int slot) const {
    return boundary_faces > 0 && slot < boundary_faces;
  }

  template <int Dim = 2>
  SQUALL_INLINE void publish(const Gas<T>& gas, int slot, int point, State<T, Dim> trace) const {
    if (is_boundary(slot)) {
      const Index at = Index{slot} * slots.points + point;
      const BoundaryPoint<T>& boundary = boundary_points[at];
      trace = ghost_state(boundary.type, gas, trace,
                          load_primitive<Dim>(boundary_values + variables_in(Dim) * at),
                          vec_cast<T, Dim>(boundary.normal));
    }
    slots.store(slot, point, trace);
  }
};

}  // namespace squall
