// The policy by which a BlockStage takes a patch of quadrilaterals whose operators act along lines.
//
// Each thread takes one column of points for the eta derivative and one row for the xi derivative;
// shared memory turns one into the other.
#pragma once

#include "kernels/fused_gpu/block_filter.hpp"
#include "kernels/fused_gpu/line/gradients.hpp"
#include "kernels/physics/euler_flux.hpp"
#include "kernels/update.hpp"

namespace squall {

template <class T, ElementForm Form, PatchLimits Limits, bool IsViscous>
class LineElement {
  static constexpr int n = Form.face_points;
  static constexpr bool is_aligned = Form.is_aligned();

 public:
  using Real = T;
  using Lines = QuadLines<T, n, Limits, is_aligned>;
  using Gradients = LineGradients<T, n, Limits, is_aligned>;
  static constexpr bool is_viscous = IsViscous;
  static constexpr LineLayout layout{n, Limits};
  static constexpr int threads = Lines::threads;
  static constexpr int points = Form.points();
  static constexpr int values = Lines::values;
  using Faces = BlockFaces<T, n, 4, Limits, threads>;
  using Viscous = BlockViscous<T, n, 4, Limits, threads>;
  using Filter = BlockFilter<T, Form.order, 4, Limits.elements, n>;

  struct Shared {
    typename Lines::Field points;
    typename Faces::Traces traces;
    [[no_unique_address]] IfViscous<IsViscous, typename Gradients::Shared> viscous;
    typename Filter::Shared filter;  // The filter is last, so that a launch can leave it out.
  };
  static_assert(sizeof(Shared) == layout.shared_bytes(sizeof(T), true, IsViscous));

  struct Thread : IfViscous<IsViscous, typename Gradients::Work> {
    int index;
    BlockGeometry<T, Limits.elements, n * n> geometry;
    typename Faces::Work work;
    typename Filter::Work filter_work;
    Vec2<T> metrics[n];  // Each point of the line has the row of S for the line's direction.
    T inverse_jacobians[n];
    T solution[values];  // The thread holds either a row or a column.
    T divergence[values];

    SQUALL_INLINE int element() const { return index / n; }
    SQUALL_INLINE int thread_in_element() const { return index % n; }
  };

  SQUALL_INLINE LineElement(const PatchArguments<T>& arguments, const T* operators, Index patch,
                            Shared& shared)
      : arguments_(arguments), lines_{{operators}}, patch_(patch), shared_(shared) {}

  // A gradient pass leaves out the elements that it does not need.
  SQUALL_INLINE static bool is_read(const Thread& thread) {
    if constexpr (IsViscous) return thread.element() < thread.extent.read_elements;
    return true;
  }

  SQUALL_INLINE EvenPlaces places(const Thread& thread) const {
    return {patch_ * values * threads + thread.index, threads};
  }

  template <class Block>
  SQUALL_INLINE static void sync_element(Block& block) {
    block.sync_groups_of(n);
  }

  SQUALL_INLINE void store_input(const Thread& thread) const {
    store_output(thread);
    if constexpr (is_aligned) store_ends(thread, west, east);
  }

  // The rows' traces are stored with the input. The columns' are needed only for an update.
  template <class Block>
  SQUALL_INLINE void extrapolate_input(Block& /*block*/) const {}

  template <class Block>
  SQUALL_INLINE void complete_traces(Block& block) const {
    sync_element(block);
    block.each([this](Thread& thread) {
      if (is_read(thread)) take_column(thread);
    });
  }

  SQUALL_INLINE Gradients gradients() const {
    return {arguments_, lines_, patch_, shared_.points, shared_.traces, shared_.viscous};
  }

  template <class Block>
  SQUALL_INLINE void take_divergence(Block& block) const {
    if constexpr (IsViscous) block.each([this](Thread& thread) { load_column_metrics(thread); });
    block.sync();
    block.each([this](Thread& thread) { differentiate_column(thread); });
    sync_element(block);
    block.each([this](Thread& thread) { differentiate_row(thread); });
    sync_element(block);
  }

  // Adds the columns' part of the divergence to the rows' part, and scales the sum by -dt/J.
  SQUALL_INLINE void divergence_to_increment(Thread& thread, T dt) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) {
      const T scale = -dt * thread.inverse_jacobians[i % n];
      thread.divergence[i] = scale * (thread.divergence[i] + shared_.points[i][thread.index]);
    }
  }

  SQUALL_INLINE void store_output(const Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) shared_.points[i][thread.index] = thread.solution[i];
  }

  // Only the perimeter needs the traces of the output, so `output_trace` finds them one by one.
  template <class Block>
  SQUALL_INLINE void extrapolate_output(Block& /*block*/) const {}
  template <class Block>
  SQUALL_INLINE void extrapolate_filtered(Block& /*block*/) const {}

  SQUALL_INLINE State<T> output_trace(int side, int point) const {
    return face_trace(side % Limits.elements, side / Limits.elements, point);
  }

  template <class Visit>
  SQUALL_INLINE void each_check_point(const Thread& thread, const Visit& visit) const {
    SQUALL_UNROLL
    for (int i = 0; i < n; ++i) visit(load_state(thread.solution + i, n));
    if (arguments_.stage.filter.check_points == n * n) return;
    SQUALL_UNROLL
    for (int face = 0; face < 4; ++face)
      visit(face_trace(thread.element(), face, thread.thread_in_element()));
  }

  // The filter reads and writes the output in shared memory, and borrows scratch space there.
  SQUALL_INLINE State<T> state(int element, int point) const {
    return Lines::get(shared_.points, element, point % n, point / n);
  }
  SQUALL_INLINE void set_state(int element, int point, const State<T>& u) const {
    Lines::set(shared_.points, element, point % n, point / n, u);
  }
  SQUALL_INLINE T* idle_memory() const { return shared_.traces.values; }

 private:
  using enum QuadOperators::Face;

  SQUALL_INLINE static int side(const Thread& thread, int face) {
    return face * Limits.elements + thread.element();
  }

  SQUALL_INLINE T& column_value(const Thread& thread, int i) const {
    return shared_.points[i / n * n + thread.thread_in_element()][thread.element() * n + i % n];
  }

  SQUALL_INLINE T curved_metric(const Thread& thread, int component, int point) const {
    return thread.geometry.stored_metric(arguments_.tables,
                                         (component * n + point) * threads + thread.index);
  }

  // Loads the row of S that starts at component `first`, or derives it by `straight(abscissa)`.
  template <class Straight>
  SQUALL_INLINE void load_metrics(Thread& thread, int first, const Straight& straight) const {
    if (thread.geometry.is_curved()) {
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i) {
        thread.metrics[i] = {curved_metric(thread, first, i), curved_metric(thread, first + 1, i)};
      }
    } else {
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i) thread.metrics[i] = straight(lines_.abscissa(i));
    }
  }

  SQUALL_INLINE void load_column_metrics(Thread& thread) const {
    load_metrics(thread, eta_x,
                 [&](T eta) { return metric_eta(thread.geometry.map.along_xi(eta)); });
  }

  SQUALL_INLINE void load_column(Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.solution[i] = column_value(thread, i);
  }

  SQUALL_INLINE void take_column(Thread& thread) const {
    if constexpr (!IsViscous) load_column_metrics(thread);
    load_column(thread);
    if constexpr (is_aligned) {
      store_ends(thread, south, north);
    } else {
      for (int face = 0; face < 4; ++face) {
        shared_.traces.set(side(thread, face), thread.thread_in_element(),
                           face_trace(thread.element(), face, thread.thread_in_element()));
      }
    }
  }

  SQUALL_INLINE void store_ends(const Thread& thread, int near, int far) const {
    shared_.traces.set(side(thread, near), thread.thread_in_element(),
                       lines_.extrapolate(thread.solution, 1, n));
    shared_.traces.set(side(thread, far), thread.thread_in_element(),
                       lines_.extrapolate(thread.solution + n - 1, -1, n));
  }

  SQUALL_INLINE State<T> face_trace(int element, int face, int point) const {
    return lines_.face_trace(shared_.points, element, face, point);
  }

  // Finds the corrected derivative of the flux along the thread's line.
  SQUALL_INLINE void differentiate(Thread& thread, int near, int far) const {
    const StageArguments<T>& stage = arguments_.stage;
    const auto flux = [&](int i) {
      const State<T> u = load_state(thread.solution + i, n);
      const State<T> inviscid = euler_flux(u, stage.gas.primitive(u), thread.metrics[i]);
      if constexpr (IsViscous) {
        const auto gradient = near == west
                                  ? gradients().at(thread.element(), i, thread.thread_in_element())
                                  : gradients().at(thread.element(), thread.thread_in_element(), i);
        return stage.viscous.diffusion
            .flux({u, gradient}, shared_.viscous.epsilons + thread.element())
            .added_to(inviscid, thread.metrics[i]);
      }
      return inviscid;
    };
    State<T> sums[n];
    lines_.differentiate(lines_.at_end(shared_.traces, thread, near),
                         lines_.at_end(shared_.traces, thread, far), flux, sums);
    SQUALL_UNROLL
    for (int to = 0; to < n; ++to) store_state(thread.divergence + to, n, sums[to]);
  }

  SQUALL_INLINE void differentiate_column(Thread& thread) const {
    if constexpr (IsViscous) load_column(thread);  // No registers were free to keep the column.
    differentiate(thread, south, north);
    load_metrics(thread, xi_x, [&](T xi) { return metric_xi(thread.geometry.map.along_eta(xi)); });
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.solution[i] = shared_.points[i][thread.index];
  }

  SQUALL_INLINE void differentiate_row(Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) column_value(thread, i) = thread.divergence[i];
    load_inverse_jacobians(thread);
    differentiate(thread, west, east);
  }

  SQUALL_INLINE void load_inverse_jacobians(Thread& thread) const {
    if (thread.geometry.is_curved()) {
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i)
        thread.inverse_jacobians[i] = curved_metric(thread, inverse_jacobian, i);
    } else {
      const T eta = lines_.abscissa(thread.thread_in_element());
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i) {
        const T xi = lines_.abscissa(i);
        thread.inverse_jacobians[i] = reciprocal(thread.geometry.map.jacobian(xi, eta));
      }
    }
  }

  const PatchArguments<T>& arguments_;
  Lines lines_;
  Index patch_;
  Shared& shared_;
};

}  // namespace squall
