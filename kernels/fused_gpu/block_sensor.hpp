// The last step of the shock sensor on a GPU thread block, under either policy.
#pragma once

#include "kernels/physics/artificial_viscosity.hpp"

namespace squall {

// Each thread of an element has the squares of some of its modes.
template <class T, int ThreadsPerElement>
struct BlockSensor {
  template <class Thread>
  SQUALL_INLINE void store(const Thread& thread, const ModeSquares<T>& squares) const {
    room[2 * thread.index] = squares.highest;
    room[2 * thread.index + 1] = squares.all;
  }

  // Sets each element's artificial viscosity. A barrier must follow.
  template <class Block>
  SQUALL_INLINE void judge(Block& block, const ArtificialViscosity& model) const {
    block.sync_groups_of(ThreadsPerElement);
    block.each([*this, model](const auto& thread) {
      if (thread.thread_in_element() > 0 || thread.element() >= thread.extent.elements) return;
      ModeSquares<T> squares;
      SQUALL_UNROLL
      for (int i = 0; i < ThreadsPerElement; ++i) {
        squares.highest += room[2 * (thread.index + i)];
        squares.all += room[2 * (thread.index + i) + 1];
      }
      epsilons[thread.element()] = model.of(squares);
    });
  }

  T* room;  // This is idle shared memory, with two values for each thread.
  T* epsilons;
};

}  // namespace squall
