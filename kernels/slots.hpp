// Trace slots: the only thing that passes between patches.
//
// A slot holds the states at the flux points of one face, in the order of the face that wrote it.
// With the entropy filter it has one more state, which starts with that element's minimum entropy.
// A stage reads one set of slots and fills another for the next stage.
#pragma once

#include "kernels/intrinsics.hpp"
#include "kernels/physics/boundary.hpp"

namespace squall {

// The halo slots come last, in memory of their own: those received if the set is read, and those to
// send if it is written.
template <class T>
struct SlotSet {
  State<T>* local;
  State<T>* halo;
  int first_halo;
  int width;
  bool is_polled = false;  // Other ranks read the halo slots while they are being written.

  SQUALL_INLINE State<T>* face(int slot) const {
    return slot < first_halo ? local + Index{slot} * width
                             : halo + Index{slot - first_halo} * width;
  }

  // Nothing promises that a plain store is made only once, and a second would overwrite the mark
  // that the reader has left.
  SQUALL_INLINE void store(int slot, int point, const State<T>& state) const {
    if (!is_polled || slot < first_halo) {
      face(slot)[point] = state;
      return;
    }
    WordPair pairs[sizeof(state) / sizeof(WordPair)];
    memcpy(pairs, &state, sizeof(state));
    auto* to = reinterpret_cast<WordPair*>(face(slot) + point);
    SQUALL_UNROLL
    for (const WordPair& pair : pairs) store_fresh(to++, pair);
  }
};

template <class T>
struct BoundaryPoint {
  Vec2<T> normal;    // The normal points outward, and has unit length.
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
  const T* boundary_values;  // [point][rho, u, v, p], at the time of the next stage

  SQUALL_INLINE void publish(const Gas<T>& gas, int slot, int point, int points,
                             State<T> trace) const {
    if (boundary_faces > 0 && slot < boundary_faces) {
      const Index at = Index{slot} * points + point;
      const BoundaryPoint<T> boundary = boundary_points[at];
      const Primitive<T> given = load_primitive(boundary_values + variable_count * at);
      trace = ghost_state(boundary.type, gas, trace, given, boundary.normal);
    }
    slots.store(slot, point, trace);
  }

  SQUALL_INLINE void publish_entropy(int slot, T entropy) const {
    slots.store(slot, slots.width - 1, {{entropy, 0, 0, 0}});
  }
};

}  // namespace squall
