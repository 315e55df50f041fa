// The work on faces that a GPU thread block does for a patch of either shape.
#pragma once

#include "kernels/fused/patch.hpp"

namespace squall {

// The least row length, from `least` up, at which threads that take `rows` consecutive rows of one
// column, then of the next, meet the fewest shared-memory bank conflicts.
constexpr int conflict_free_stride(int least, int rows, int value_bytes) {
  const int banks = 128 / value_bytes;
  int best = least;
  int fewest = banks;
  for (int stride = least; stride < least + banks; ++stride) {
    unsigned used = 0;
    int conflicts = 0;
    for (int thread = 0; thread < banks; ++thread) {
      const unsigned bank = 1U << ((thread % rows * stride + thread / rows) % banks);
      conflicts += (used & bank) != 0 ? 1 : 0;
      used |= bank;
    }
    if (conflicts < fewest) {
      best = stride;
      fewest = conflicts;
    }
  }
  return best;
}

constexpr int trace_stride(PatchLimits limits, int element_faces, int n, int value_bytes) {
  return conflict_free_stride(limits.positions(element_faces), n, value_bytes);
}

// N flux points to a face. Threads take the patch's flux points in rounds, so each common flux is
// computed once, with the left element's normal.
template <class T, int N, int ElementFaces, PatchLimits Limits, int Threads>
struct BlockFaces {
  static constexpr int face_count = Limits.faces(ElementFaces);
  static constexpr int face_rounds = (face_count * N + Threads - 1) / Threads;
  static constexpr int perimeter_rounds = (Limits.perimeter * N + Threads - 1) / Threads;
  static constexpr int stride = trace_stride(Limits, ElementFaces, N, sizeof(T));

  // In shared memory: first the traces, then in their place the fluxes out of each element.
  struct Traces {
    T values[variable_count * N * stride];

    SQUALL_INLINE T& at(int variable, int position, int point) {
      return values[(variable * N + point) * stride + position];
    }
    SQUALL_INLINE State<T> get(int position, int point) {
      return load_state(&at(0, position, point), N * stride);
    }
    SQUALL_INLINE void set(int position, int point, const State<T>& state) {
      store_state(&at(0, position, point), N * stride, state);
    }
  };

  // What a thread asks for early, so that it has arrived when it is needed.
  struct Work {
    PatchFace faces[face_rounds];
    Vec2<T> normals[face_rounds];
    int read_slots[perimeter_rounds];
  };

  SQUALL_INLINE static void load_work(const PatchTables<T>& tables, Index patch, int slab,
                                      int thread, Work& work) {
    SQUALL_UNROLL
    for (int round = 0; round < perimeter_rounds; ++round) {
      const int face = (round * Threads + thread) / N;
      work.read_slots[round] = face < Limits.perimeter
                                   ? tables.perimeter[patch * Limits.perimeter + face].read_slot
                                   : PerimeterFace::unused;
    }
    SQUALL_UNROLL
    for (int round = 0; round < face_rounds; ++round) {
      const int item = round * Threads + thread;
      work.faces[round] = {PatchFace::unused, 0};
      if (item < face_count * N) {
        work.faces[round] = tables.faces[patch * face_count + item / N];
        work.normals[round] = slab < 0 ? tables.normals[patch * face_count + item / N]
                                       : tables.curved_normals[Index{slab} * face_count * N + item];
      }
    }
  }

  SQUALL_INLINE static void receive(const SlotSet<T>& inbox, int thread, const Work& work,
                                    Traces& traces) {
    SQUALL_UNROLL
    for (int round = 0; round < perimeter_rounds; ++round) {
      const int item = round * Threads + thread;
      if (work.read_slots[round] != PerimeterFace::unused) {
        const State<T> trace = inbox.face(work.read_slots[round], N)[item % N];
        traces.set(ElementFaces * Limits.elements + item / N, item % N, trace);
      }
    }
  }

  SQUALL_INLINE static void solve(const StageArguments<T>& stage, int thread, const Work& work,
                                  Traces& traces) {
    SQUALL_UNROLL
    for (int round = 0; round < face_rounds; ++round) {
      const PatchFace face = work.faces[round];
      if (face.left != PatchFace::unused) {
        const int point = (round * Threads + thread) % N;
        const int right_point = face.right_point(point, N);
        const State<T> flux =
            riemann_flux(stage.riemann_solver, stage.gas, traces.get(face.left, point),
                         traces.get(face.right(), right_point), work.normals[round]);
        traces.set(face.left, point, flux);
        traces.set(face.right(), right_point, -flux);
      }
    }
  }

  // `trace(position, point)` gives the trace of the stage's output.
  template <class Trace>
  SQUALL_INLINE static void publish(const PatchArguments<T>& arguments, Index patch, int thread,
                                    const Trace& trace) {
    const StageArguments<T>& stage = arguments.stage;
    for (int item = thread; item < Limits.perimeter * N; item += Threads) {
      const PerimeterFace face = arguments.tables.perimeter[patch * Limits.perimeter + item / N];
      if (face.write_slot == PerimeterFace::unused) break;
      stage.outbox.publish(stage.gas, face.write_slot, item % N, N, trace(face.position, item % N));
    }
  }
};

// Starts the registers that the update will read on their way into the cache.
template <class Block, class T>
SQUALL_INLINE void prefetch_registers(const Block& block, const StageRegisters<T>& registers,
                                      Index first, int count) {
  if (reads_base(registers.update)) block.prefetch(registers.base + first, count);
  if (reads_extra(registers.update)) block.prefetch(registers.extra + first, count);
}

}  // namespace squall
