// The work on faces that a GPU thread block does for a patch of either shape.
#pragma once

#include "kernels/fused_gpu/layouts.hpp"
#include "kernels/fused_gpu/loads.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/physics/riemann.hpp"

namespace squall {

// A face has N flux points. Threads take the patch's flux points in rounds, so each common flux is
// computed once, with the left element's normal.
template <class T, int N, int ElementFaces, PatchLimits Limits, int Threads>
struct BlockFaces {
  static constexpr int face_count = Limits.faces(ElementFaces);
  static constexpr int face_rounds = (face_count * N + Threads - 1) / Threads;
  static constexpr int perimeter_rounds = (Limits.perimeter * N + Threads - 1) / Threads;
  static constexpr int stride = trace_stride(Limits, ElementFaces, N, sizeof(T));

  // This shared memory first holds the traces, which the fluxes out of each element then replace.
  struct Traces {
    T values[plane_variables * N * stride];

    SQUALL_INLINE T& at(int variable, int side, int point) {
      return values[(variable * N + point) * stride + side];
    }
    SQUALL_INLINE State<T> get(int side, int point) {
      return load_state(&at(0, side, point), N * stride);
    }
    SQUALL_INLINE void set(int side, int point, const State<T>& state) {
      store_state(&at(0, side, point), N * stride, state);
    }
  };

  // A thread loads these values early, so that they have arrived when it needs them. Nothing may
  // use a value in the phase that loads it, or the loads would wait for one another.
  struct Work {
    PatchFace faces[face_rounds];
    Vec2<T> normals[face_rounds];
    PerimeterFace perimeter[perimeter_rounds];
  };

  // A thread has an `index`, an `element()`, its `work` and a BlockGeometry. These tables do not
  // change from stage to stage, so they can be loaded before the previous stage ends.
  template <class Thread>
  SQUALL_INLINE static void load_before_solution(const PatchArguments<T>& arguments, Index patch,
                                                 Thread& thread) {
    load_faces(arguments.tables, patch, thread.index, thread.work);
    thread.geometry.load_flags(arguments.tables, patch, thread.element());
  }

  // Issues the loads whose addresses come from `load_before_solution`.
  template <class Thread>
  SQUALL_INLINE static void load_after_solution(const PatchArguments<T>& arguments, Index patch,
                                                Thread& thread, Traces& traces) {
    load_geometry(arguments.tables, patch, thread);
    if (arguments.stage.registers.update != Update::none) {
      each_incoming(arguments.stage.inbox, thread, [&](int item, const State<T>* trace) {
        traces.set(ElementFaces * Limits.elements + item / N, item % N, load_once(trace));
      });
    } else {
      load_destinations(arguments.tables, patch, thread.index, thread.work);
    }
  }

  template <class Thread>
  SQUALL_INLINE static void load_geometry(const PatchTables<T>& tables, Index patch,
                                          Thread& thread) {
    load_normals(tables, patch, thread.geometry.curved_patch, thread.index, thread.work);
    thread.geometry.load_map(tables, patch, thread.element());
  }

  SQUALL_INLINE static void load_destinations(const PatchTables<T>& tables, Index patch, int thread,
                                              Work& work) {
    SQUALL_UNROLL
    for (int round = 0; round < perimeter_rounds; ++round) {
      work.perimeter[round] = perimeter_face(tables, patch, thread, round);
    }
  }

  // Calls visit(round, face, left point, right point) for the thread's flux points on the first
  // `faces` faces, which the first `Rounds` rounds must cover.
  template <int Rounds = face_rounds, class Visit>
  SQUALL_INLINE static void each_point(int thread, const Work& work, int faces,
                                       const Visit& visit) {
    SQUALL_UNROLL
    for (int round = 0; round < Rounds; ++round) {
      const int item = round * Threads + thread;
      const PatchFace face = work.faces[round];
      if (item < min(faces, face_count) * N && face.left() != PatchFace::unused)
        visit(round, face, item % N, face.right_point(item % N, N));
    }
  }

  // Calls take(perimeter face * N + point, its address) for the thread's part of the perimeter.
  template <class Thread, class Take>
  SQUALL_INLINE static void each_incoming(const SlotSet<T>& slots, const Thread& thread,
                                          const Take& take) {
    SQUALL_UNROLL
    for (int round = 0; round < perimeter_rounds; ++round) {
      const int item = round * Threads + thread.index;
      const int slot = thread.work.perimeter[round].read_slot;
      if (item < Limits.perimeter * N && slot != PerimeterFace::unused)
        take(item, slots.face(slot) + item % N);
    }
  }

  SQUALL_INLINE static void solve(const StageArguments<T>& stage, int thread, const Work& work,
                                  Traces& traces) {
    each_point(thread, work, face_count,
               [&](int round, PatchFace face, int point, int right_point) {
                 const State<T> flux =
                     riemann_flux(stage.riemann, stage.gas, traces.get(face.left(), point),
                                  traces.get(face.right(), right_point), work.normals[round]);
                 traces.set(face.left(), point, flux);
                 traces.set(face.right(), right_point, -flux);
               });
  }

  // Writes the perimeter's slots. `trace(side, point)` gives the trace of the stage's output.
  template <class Filter, class Trace>
  SQUALL_INLINE static void publish(const StageArguments<T>& stage, int thread, const Work& work,
                                    const Filter& filter, const Trace& trace) {
    SQUALL_UNROLL
    for (int round = 0; round < perimeter_rounds; ++round) {
      const int item = round * Threads + thread;
      const PerimeterFace face = work.perimeter[round];
      if (item < Limits.perimeter * N && face.write_slot != PerimeterFace::unused) {
        stage.outbox.publish(stage.gas, face.write_slot, item % N, trace(face.side, item % N));
        if (filter.is_on() && item % N == 0) {
          stage.outbox.slots.template store_tail<2>(face.write_slot,
                                                    filter.entropy(face.side % Limits.elements));
        }
      }
    }
  }

 private:
  // Returns the face of a thread's flux point in a round, or the last face if that is past the end.
  SQUALL_INLINE static int face_of(int thread, int round, int count) {
    return (round + 1) * Threads <= count * N ? (round * Threads + thread) / N
                                              : min((round * Threads + thread) / N, count - 1);
  }

  SQUALL_INLINE static void load_faces(const PatchTables<T>& tables, Index patch, int thread,
                                       Work& work) {
    SQUALL_UNROLL
    for (int round = 0; round < perimeter_rounds; ++round) {
      work.perimeter[round].read_slot = perimeter_face(tables, patch, thread, round).read_slot;
    }
    SQUALL_UNROLL
    for (int round = 0; round < face_rounds; ++round) {
      work.faces[round] = tables.faces[patch * face_count + face_of(thread, round, face_count)];
    }
  }

  SQUALL_INLINE static void load_normals(const PatchTables<T>& tables, Index patch,
                                         int curved_patch, int thread, Work& work) {
    const Vec2<T>* normals = tables.normals_of(patch, curved_patch, face_count, N);
    SQUALL_UNROLL
    for (int round = 0; round < face_rounds; ++round) {
      const int face = face_of(thread, round, face_count);
      work.normals[round] = load_once(
          normals + (curved_patch < 0 ? face : face * N + (round * Threads + thread) % N));
    }
  }

  SQUALL_INLINE static const PerimeterFace& perimeter_face(const PatchTables<T>& tables,
                                                           Index patch, int thread, int round) {
    return tables.perimeter[patch * Limits.perimeter + face_of(thread, round, Limits.perimeter)];
  }
};

}  // namespace squall
