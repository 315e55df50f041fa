// The policy by which a BlockStage takes a patch of triangles.
//
// A thread holds one variable of one element, so a warp shares each coefficient of the dense
// operators. For the fluxes, which need every variable, it takes every fourth point instead. At
// high order the operators outgrow the constant cache; a thread then takes a quarter of their rows
// for all four variables, which uses each coefficient four times.
#pragma once

#include "kernels/fused_gpu/block_filter.hpp"
#include "kernels/fused_gpu/tri_gradients.hpp"
#include "kernels/physics/euler_flux.hpp"

namespace squall {

// A face has N flux points.
template <class T, int N, PatchLimits Limits, bool IsViscous>
class TriElement {
 public:
  using Real = T;
  static constexpr bool is_viscous = IsViscous;
  static constexpr TriBlockLayout layout{N, Limits};
  static constexpr int threads = layout.threads();
  static constexpr int points = TriOperators{N}.points();
  static constexpr int values = points;  // A thread holds this many values.
  using Faces = BlockFaces<T, N, 3, Limits, threads>;
  using Viscous = BlockViscous<T, N, 3, Limits, threads>;
  using Filter = BlockFilter<T, N, 3, Limits.elements, variable_count>;
  using Gradients = TriGradients<T, N, Limits>;

  struct Shared {
    [[no_unique_address]] IfViscous<IsViscous, typename Gradients::Shared> viscous;
    // The xi fluxes replace the solution, and the eta fluxes follow: [point][variable, element].
    T volume[2 * points][threads];
    typename Faces::Traces traces;
    typename Filter::Shared filter;  // The filter is last, so that a launch can leave it out.
  };
  static_assert(sizeof(Shared) == layout.shared_bytes(sizeof(T), true, IsViscous));

  struct Thread : IfViscous<IsViscous, typename Viscous::Work> {
    int index;
    BlockGeometry<T, Limits.elements, points> geometry;
    typename Faces::Work work;
    typename Filter::Work filter_work;
    T solution[points];
    T divergence[points];
    State<T> quarter[(points + 3) / 4];

    SQUALL_INLINE int element() const { return index % Limits.elements; }
    SQUALL_INLINE int variable() const { return index / Limits.elements; }
    SQUALL_INLINE int thread_in_element() const { return variable(); }
  };

  SQUALL_INLINE TriElement(const PatchArguments<T>& arguments, const T* operators, Index patch,
                           Shared& shared)
      : arguments_(arguments), operators_(operators), patch_(patch), shared_(shared) {}

  SQUALL_INLINE static bool is_read(const Thread& /*thread*/) { return true; }

  template <class Block>
  SQUALL_INLINE static void sync_element(Block& block) {
    block.sync();
  }

  SQUALL_INLINE void store_input(const Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < points; ++i) shared_.volume[i][thread.index] = thread.solution[i];
  }

  template <class Block>
  SQUALL_INLINE void extrapolate_input(Block& block) const {
    extrapolate(block);
  }

  // One dense operator has given the traces of every face.
  template <class Block>
  SQUALL_INLINE void complete_traces(Block& /*block*/) const {}

  SQUALL_INLINE Gradients gradients() const {
    return {arguments_, operators_, patch_, &shared_.volume[0][0], shared_.traces, shared_.viscous};
  }

  // The gradient's traces replace its values at the solution points, so the volume fluxes use those
  // first.
  template <class Block>
  SQUALL_INLINE void find_gradient(Block& block) const {
    gradients().find(block);
    if (!arguments_.stage.viscous.is_gradient_pass()) {
      block.sync();
      block.each([this](const Thread& thread) { volume_fluxes(thread); });
      block.sync();
    }
    gradients().extrapolate(block);
  }

  template <class Block>
  SQUALL_INLINE void take_divergence(Block& block) const {
    if constexpr (!IsViscous) block.each([this](const Thread& thread) { volume_fluxes(thread); });
    block.sync();
    sum_fluxes(block);
  }

  // Scales the divergence by -dt/J.
  SQUALL_INLINE void divergence_to_increment(Thread& thread, T dt) const {
    if (thread.geometry.is_curved()) {
      SQUALL_UNROLL
      for (int i = 0; i < points; ++i)
        thread.divergence[i] *= -dt * curved_metric(thread, inverse_jacobian, i);
    } else {
      const T scale = -dt * reciprocal(cross(thread.geometry.map.a, thread.geometry.map.b));
      SQUALL_UNROLL
      for (int i = 0; i < points; ++i) thread.divergence[i] *= scale;
    }
  }

  SQUALL_INLINE void store_output(const Thread& thread) const {
    if (by_quarters || arguments_.stage.filter.pass != FilterPass::skip || arguments_.finds_rates())
      store_input(thread);
  }

  template <class Block>
  SQUALL_INLINE void extrapolate_output(Block& block) const {
    extrapolate(block);
  }

  template <class Block>
  SQUALL_INLINE void extrapolate_filtered(Block& block) const {
    block.each([this](Thread& thread) {
      SQUALL_UNROLL
      for (int i = 0; i < points; ++i) thread.solution[i] = shared_.volume[i][thread.index];
    });
    extrapolate(block);
    block.sync();
  }

  SQUALL_INLINE State<T> output_trace(int side, int point) const {
    return shared_.traces.get(side, point);
  }

  template <class Visit>
  SQUALL_INLINE void each_check_point(const Thread& thread, const Visit& visit) const {
    SQUALL_UNROLL_BY(3)
    for (int i = thread.thread_in_element(); i < arguments_.stage.filter.check_points;
         i += variable_count) {
      visit(i < points ? load_state(volume_state(thread, i), Limits.elements)
                       : shared_.traces.get(side(thread, i - points), (i - points) % N));
    }
  }

  // The filter reads and writes the output in shared memory, and borrows scratch space there.
  SQUALL_INLINE State<T> state(int element, int point) const {
    return load_state(&shared_.volume[point][element], Limits.elements);
  }
  SQUALL_INLINE void set_state(int element, int point, const State<T>& u) const {
    store_state(&shared_.volume[point][element], Limits.elements, u);
  }
  SQUALL_INLINE T* idle_memory() const { return shared_.volume[points]; }

 private:
  static constexpr int flux_points = TriOperators{N}.flux_points();
  static constexpr bool by_quarters = N > max_cached_face_points;

  SQUALL_INLINE static constexpr TriOperators op() { return {N}; }

  SQUALL_INLINE static int side(const Thread& thread, int flux_point) {
    return flux_point / N * Limits.elements + thread.element();
  }

  SQUALL_INLINE T& trace(const Thread& thread, int flux_point) const {
    return shared_.traces.at(thread.variable(), side(thread, flux_point), flux_point % N);
  }

  SQUALL_INLINE T curved_metric(const Thread& thread, int component, int point) const {
    return thread.geometry.stored_metric(arguments_.tables,
                                         layout.metric(component, point) + thread.element());
  }

  // Returns the address of the state at a point of the thread's element.
  SQUALL_INLINE T* volume_state(const Thread& thread, int point) const {
    return &shared_.volume[0][0] + point * threads + thread.element();
  }

  // The last quarter overlaps the one before it, so as not to pass the last row.
  SQUALL_INLINE static int first_row(const Thread& thread, int rows) {
    const int count = (rows + 3) / 4;
    return min(thread.variable() * count, rows - count);
  }

  // Calls output(row, sum) for the rows of the thread's quarter that no other thread has.
  template <int Count, class Output>
  SQUALL_INLINE static void each_row(const Thread& thread, int rows, const State<T> (&sums)[Count],
                                     const Output& output) {
    SQUALL_UNROLL
    for (int i = 0; i < Count; ++i) {
      const int row = first_row(thread, rows) + i;
      if (row >= thread.variable() * Count) output(row, sums[i]);
    }
  }

  // Extrapolates the solution to the traces.
  template <class Block>
  SQUALL_INLINE void extrapolate(Block& block) const {
    if constexpr (by_quarters) block.sync();
    block.each([&](const Thread& thread) {
      const T* matrix = operators_ + op().extrapolate(0, 0);
      if constexpr (by_quarters) {
        State<T> sums[(flux_points + 3) / 4] = {};
        accumulate<N, flux_points, points>(
            matrix + first_row(thread, flux_points),
            [&](int point) { return load_state(volume_state(thread, point), Limits.elements); },
            sums);
        each_row(thread, flux_points, sums, [&](int row, const State<T>& sum) {
          shared_.traces.set(side(thread, row), row % N, sum);
        });
      } else {
        T sums[flux_points] = {};
        accumulate<N, flux_points, points>(
            matrix, [&](int point) { return thread.solution[point]; }, sums);
        SQUALL_UNROLL
        for (int row = 0; row < flux_points; ++row) trace(thread, row) = sums[row];
      }
    });
  }

  // Sums the common and volume fluxes into each thread's `divergence`.
  template <class Block>
  SQUALL_INLINE void sum_fluxes(Block& block) const {
    const auto sum_rows = [this](int first, const auto& common, const auto& volume, auto& sums) {
      SQUALL_UNROLL
      for (auto& sum : sums) sum = {};
      accumulate<N, points, flux_points>(operators_ + op().lift(first, 0), common, sums);
      accumulate<N, points, 2 * points>(operators_ + op().divergence(first, 0), volume, sums);
    };
    if constexpr (by_quarters) {
      block.each([&, sum_rows](Thread& thread) {
        sum_rows(
            first_row(thread, points),
            [&](int i) { return shared_.traces.get(side(thread, i), i % N); },
            [&](int i) { return load_state(volume_state(thread, i), Limits.elements); },
            thread.quarter);
      });
      block.sync();
      block.each([&](const Thread& thread) {
        each_row(thread, points, thread.quarter, [&](int row, const State<T>& sum) {
          store_state(volume_state(thread, row), Limits.elements, sum);
        });
      });
      block.sync();
      block.each([&](Thread& thread) {
        SQUALL_UNROLL
        for (int i = 0; i < points; ++i) thread.divergence[i] = shared_.volume[i][thread.index];
      });
    } else {
      block.each([&, sum_rows](Thread& thread) {
        sum_rows(
            0, [&](int i) { return trace(thread, i); },
            [&](int i) { return shared_.volume[i][thread.index]; }, thread.divergence);
      });
    }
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
      T* const xi_flux = volume_state(thread, point);
      const State<T> u = load_state(xi_flux, Limits.elements);
      const Primitive<T> w = arguments_.stage.gas.primitive(u);
      State<T> fluxes[] = {euler_flux(u, w, xi), euler_flux(u, w, eta)};
      if constexpr (IsViscous) {
        const ViscousFlux<T> viscous =
            arguments_.stage.viscous.viscosity.flux({u, gradients().at(thread.element(), point)});
        fluxes[0] = viscous.added_to(fluxes[0], xi);
        fluxes[1] = viscous.added_to(fluxes[1], eta);
      }
      store_state(xi_flux, Limits.elements, fluxes[0]);
      store_state(xi_flux + points * threads, Limits.elements, fluxes[1]);
    }
  }

  const PatchArguments<T>& arguments_;
  const T* operators_;
  Index patch_;
  Shared& shared_;
};

}  // namespace squall
