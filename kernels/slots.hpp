// Trace slots: the only thing that passes between patches.
//
// A slot holds the states at the flux points of one face, in the order of the face that wrote it.
// With the entropy filter it has one more state, which starts with that element's minimum entropy.
// A stage reads one set of slots and fills another for the next stage.
#pragma once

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

  SQUALL_INLINE State<T>* face(int slot) const {
    return slot < first_halo ? local + Index{slot} * width
                             : halo + Index{slot - first_halo} * width;
  }
};

template <class T>
struct BoundaryPoint {
  Vec2<T> normal;  // The normal points outward, and has unit length.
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
    slots.face(slot)[point] = trace;
  }

  SQUALL_INLINE void publish_entropy(int slot, T entropy) const {
    slots.face(slot)[slots.width - 1] = {{entropy, 0, 0, 0}};
  }
};

}  // namespace squall
