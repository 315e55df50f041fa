// A whole Runge-Kutta stage for a patch of triangles, on one GPU thread block.
//
// A thread takes one variable of one element through the dense operators, so a warp shares each
// coefficient. For the fluxes, which need every variable, it takes every fourth point instead.
#pragma once

#include "kernels/fused/block_faces.hpp"
#include "kernels/fused/block_geometry.hpp"
#include "kernels/fused/operators.hpp"

namespace squall {

struct TriBlockLayout {
  int n;
  PatchLimits limits;

  constexpr int points() const { return TriOperators{n}.points(); }
  constexpr int threads() const { return limits.elements * variable_count; }
  static constexpr int element_stride() { return 1; }

  // Offsets within a patch, such that threads read side by side.
  constexpr int state(int variable, int point) const {
    return point * threads() + variable * limits.elements;
  }
  constexpr int metric(int component, int point) const {
    return (component * points() + point) * limits.elements;
  }

  constexpr int shared_bytes(int value_bytes) const {
    return value_bytes * (2 * points() * threads() +
                          variable_count * n * trace_stride(limits, 3, n, value_bytes));
  }
};

// N flux points to a face.
template <class T, int N, PatchLimits Limits>
class TriBlock {
 public:
  using Real = T;
  static constexpr int threads = TriBlockLayout{N, Limits}.threads();
  static constexpr int points = TriOperators{N}.points();
  using Faces = BlockFaces<T, N, 3, Limits, threads>;

  struct Shared {
    // [point][variable, element]: the xi fluxes, which replace the solution, then the eta fluxes
    T volume[2 * points][threads];
    typename Faces::Traces traces;
  };
  static_assert(sizeof(Shared) == TriBlockLayout{N, Limits}.shared_bytes(sizeof(T)));

  struct Thread {
    int index;
    BlockGeometry<T, Limits.elements, points> geometry;
    typename Faces::Work work;
    T solution[points];

    SQUALL_INLINE int element() const { return index % Limits.elements; }
    SQUALL_INLINE int variable() const { return index / Limits.elements; }
  };

  SQUALL_INLINE TriBlock(const PatchArguments<T>& arguments, const T* operators, Index patch,
                         Shared& shared)
      : arguments_(arguments), operators_(operators), patch_(patch), shared_(shared) {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    const StageArguments<T>& stage = arguments_.stage;
    block.each([&](Thread& thread) { load_tables(thread); });
    block.await_previous_stage();
    block.each([&](Thread& thread) { load_solution(block, thread); });

    if (stage.registers.update != Update::none) {
      block.sync();
      block.each([&](Thread& thread) {
        Faces::solve(stage, thread.index, thread.work, shared_.traces);
        volume_fluxes(thread);
      });
      block.sync();
      block.each([&](Thread& thread) { update(thread); });
    }

    block.sync();
    block.each([&](Thread& thread) {
      Faces::publish(stage, thread.index, thread.work,
                     [&](int position, int point) { return shared_.traces.get(position, point); });
    });
  }

 private:
  static constexpr int flux_points = TriOperators{N}.flux_points();
  static constexpr bool is_small = N <= 4;  // enough for the instruction cache, fully unrolled

  SQUALL_INLINE static constexpr TriOperators op() { return {N}; }
  SQUALL_INLINE Index first_value() const { return patch_ * points * threads; }

  SQUALL_INLINE T& trace(const Thread& thread, int flux_point) const {
    const int position = flux_point / N * Limits.elements + thread.element();
    return shared_.traces.at(thread.variable(), position, flux_point % N);
  }

  SQUALL_INLINE T curved_metric(const Thread& thread, int component, int point) const {
    return thread.geometry.stored_metric(
        arguments_.tables, TriBlockLayout{N, Limits}.metric(component, point) + thread.element());
  }

  SQUALL_INLINE void load_tables(Thread& thread) const {
    Faces::load_faces(arguments_.tables, patch_, thread.index, thread.work);
    thread.geometry.load_flags(arguments_.tables, patch_, thread.element());
  }

  template <class Block>
  SQUALL_INLINE void load_solution(const Block& block, Thread& thread) const {
    const StageArguments<T>& stage = arguments_.stage;
    const T* input = stage.registers.input + first_value() + thread.index;
    SQUALL_UNROLL
    for (int i = 0; i < points; ++i) thread.solution[i] = input[i * threads];
    Faces::load_normals(arguments_.tables, patch_, thread.geometry.slab, thread.index, thread.work);
    thread.geometry.load_map(arguments_.tables, patch_, thread.element());
    prefetch_registers(block, stage.registers, first_value(), points * threads);
    if (stage.registers.update != Update::none) {
      Faces::receive(stage.inbox, thread.index, thread.work, shared_.traces);
    } else {
      Faces::load_destinations(arguments_.tables, patch_, thread.index, thread.work);
    }
    SQUALL_UNROLL
    for (int i = 0; i < points; ++i) shared_.volume[i][thread.index] = thread.solution[i];
    store_traces(thread);
  }

  SQUALL_INLINE void store_traces(const Thread& thread) const {
    T sums[flux_points] = {};
    SQUALL_UNROLL
    for (int from = 0; from < points; ++from) {
      SQUALL_UNROLL
      for (int to = 0; to < flux_points; ++to) {
        sums[to] = madd(operators_[op().extrapolate(to, from)], thread.solution[from], sums[to]);
      }
    }
    SQUALL_UNROLL
    for (int to = 0; to < flux_points; ++to) trace(thread, to) = sums[to];
  }

  SQUALL_INLINE void volume_fluxes(const Thread& thread) const {
    SQUALL_UNROLL
    for (int first = 0; first < points; first += variable_count) {
      const int point = first + thread.variable();
      if (point >= points) break;
      Vec2<T> xi = metric_xi(thread.geometry.map.b);
      Vec2<T> eta = metric_eta(thread.geometry.map.a);
      if (thread.geometry.is_curved()) {
        xi = {curved_metric(thread, xi_x, point), curved_metric(thread, xi_y, point)};
        eta = {curved_metric(thread, eta_x, point), curved_metric(thread, eta_y, point)};
      }
      T* const xi_flux = &shared_.volume[0][0] + point * threads + thread.element();
      const State<T> u = load_state(xi_flux, Limits.elements);
      const Primitive<T> w = arguments_.stage.gas.primitive(u);
      store_state(xi_flux, Limits.elements, euler_flux(u, w, xi));
      store_state(xi_flux + points * threads, Limits.elements, euler_flux(u, w, eta));
    }
  }

  SQUALL_INLINE void update(Thread& thread) const {
    T sums[points] = {};
    SQUALL_UNROLL_BY((is_small ? flux_points : N))
    for (int from = 0; from < flux_points; ++from) {
      const T flux = trace(thread, from);
      SQUALL_UNROLL
      for (int to = 0; to < points; ++to) {
        sums[to] = madd(operators_[op().lift(to, from)], flux, sums[to]);
      }
    }
    SQUALL_UNROLL_BY((is_small ? 2 * points : 2))
    for (int from = 0; from < 2 * points; ++from) {
      const T flux = shared_.volume[from][thread.index];
      SQUALL_UNROLL
      for (int to = 0; to < points; ++to) {
        sums[to] = madd(operators_[op().divergence(to, from)], flux, sums[to]);
      }
    }

    Faces::load_destinations(arguments_.tables, patch_, thread.index, thread.work);
    const StageRegisters<T>& registers = arguments_.stage.registers;
    const T step = static_cast<T>(registers.clock->step);
    if (thread.geometry.is_curved()) {
      SQUALL_UNROLL
      for (int i = 0; i < points; ++i)
        sums[i] *= -step * curved_metric(thread, inverse_jacobian, i);
    } else {
      const T scale = -step * reciprocal(cross(thread.geometry.map.a, thread.geometry.map.b));
      SQUALL_UNROLL
      for (int i = 0; i < points; ++i) sums[i] *= scale;
    }
    update_registers(registers, first_value() + thread.index, threads, thread.solution, sums);
    store_traces(thread);
  }

  const PatchArguments<T>& arguments_;
  const T* operators_;
  Index patch_;
  Shared& shared_;
};

}  // namespace squall
