// The policy by which a BlockStage takes a patch of elements with dense operators: any triangles,
// and quadrilaterals with anti-aliasing or listed points. An element has four threads.
#pragma once

#include "kernels/fused_gpu/block_filter.hpp"
#include "kernels/fused_gpu/dense/gradients.hpp"
#include "kernels/physics/euler_flux.hpp"

namespace squall {

template <class T, ElementForm Form, PatchLimits Limits, bool IsViscous>
class DenseElement {
 public:
  using Real = T;
  using Points = DensePoints<T, Form, Limits>;
  using Gradients = DenseGradients<T, Form, Limits>;
  static constexpr bool is_viscous = IsViscous;
  static constexpr DenseLayout layout{Form, Limits};
  static constexpr int threads = Points::threads;
  static constexpr int points = Points::points;
  static constexpr int flux_points = Form.flux_points();
  static constexpr int values = plane_variables * Points::rounds;  // A thread holds this many.
  using Faces = BlockFaces<T, Form.face_points, Form.faces, Limits, threads>;
  using Viscous = typename Gradients::Viscous;
  using Filter = BlockFilter<T, Form.order, Form.faces, Limits.elements, dense_threads>;

  struct Shared {
    typename Gradients::Solution solution;
    typename Faces::Traces traces;
    [[no_unique_address]] IfViscous<IsViscous, typename Gradients::Shared> viscous;
    typename Filter::Shared filter;  // The filter is last, so that a launch can leave it out.
  };
  static_assert(sizeof(Shared) == layout.shared_bytes(sizeof(T), true, IsViscous));

  struct Thread : Points::Thread, IfViscous<IsViscous, typename Gradients::Work> {
    typename Faces::Work work;
    typename Filter::Work filter_work;
    T solution[values];
    T divergence[values];
    Quarter<T, points> flux_sums;
    Quarter<T, flux_points> traces;
    Vec2<State<T>> fluxes;

    // A rule's points are taken one tile at a time.
    Quarter<T, Tile::rows> rule_states;
    Quarter<T, Tile::rows> rule_gradient_x;
    Quarter<T, Tile::rows> rule_gradient_y;
    Quarter<T, Tile::rows> rule_metrics;
  };

  SQUALL_INLINE DenseElement(const PatchArguments<T>& arguments, const T* /*line_operators*/,
                             Index patch, Shared& shared)
      : arguments_(arguments), at_{arguments.tables, patch}, shared_(shared) {}

  // A gradient pass leaves out the warps that it does not need.
  SQUALL_INLINE static bool is_read(const Thread& thread) {
    if constexpr (IsViscous) return thread.is_among(thread.extent.read_elements);
    return true;
  }

  SQUALL_INLINE auto places(const Thread& thread) const { return at_.places(thread); }

  template <class Block>
  SQUALL_INLINE static void sync_element(Block& block) {
    block.sync_groups_of(dense_threads);
  }

  SQUALL_INLINE void store_input(const Thread& thread) const {
    if (!keeps_solution || arguments_.stage.registers.update == Update::none)
      store_solution(thread);
  }

  template <class Block>
  SQUALL_INLINE void extrapolate_input(Block& block) const {
    block.for_warps([](const Thread& thread) { return is_read(thread); },
                    [&] { extrapolate(block); });
  }

  // One product has given the traces of every face.
  template <class Block>
  SQUALL_INLINE void complete_traces(Block& /*block*/) const {}

  SQUALL_INLINE Gradients gradients() const {
    return {arguments_, at_, shared_.solution, shared_.traces, shared_.viscous};
  }

  // Sums the volume fluxes, and then the common fluxes. Other warps may still be finding those,
  // unless the gradient is parked where they read.
  template <class Block>
  SQUALL_INLINE void take_divergence(Block& block) const {
    constexpr bool parks_gradient = IsViscous && Gradients::parked_rounds > 0;
    if constexpr (parks_gradient) {
      block.sync();
      gradients().park(block);
    }
    at_.products().clear(block, &Thread::flux_sums);
    if constexpr (Form.has_rule()) {
      SQUALL_UNROLL_BY(1)
      for (int tile = 0; tile * Tile::rows < Form.rule_points; ++tile) add_rule_fluxes(block, tile);
    } else {
      SQUALL_UNROLL
      for (int round = 0; round < Points::rounds; ++round) add_collocated_fluxes(block, round);
    }
    if constexpr (!parks_gradient) block.sync();
    const auto common_flux = [this](const Thread& thread, int round) {
      State<T> flux{};
      with_flux_point(thread, round,
                      [&](int side, int point) { flux = shared_.traces.get(side, point); });
      return flux;
    };
    at_.products().template add<flux_points>(block, op().lift(), common_flux, &Thread::flux_sums);
  }

  // Scales the divergence by -dt/J.
  SQUALL_INLINE void divergence_to_increment(Thread& thread, T dt) const {
    SQUALL_UNROLL
    for (int round = 0; round < Points::rounds; ++round) {
      const T scale = -dt * at_.metric(thread, round).inverse_jacobian;
      store_state(thread.divergence + plane_variables * round, 1, scale * thread.flux_sums[round]);
    }
    if constexpr (!keeps_solution) load_solution(thread);
  }

  SQUALL_INLINE void store_output(const Thread& thread) const {
    if (arguments_.stage.filter.pass != FilterPass::skip || arguments_.finds_rates())
      store_solution(thread);
  }

  template <class Block>
  SQUALL_INLINE void extrapolate_output(Block& block) const {
    extrapolate(block);
  }

  template <class Block>
  SQUALL_INLINE void extrapolate_filtered(Block& block) const {
    block.each([this](Thread& thread) { load_solution(thread); });
    extrapolate(block);
    block.sync();
  }

  SQUALL_INLINE State<T> output_trace(int side, int point) const {
    return shared_.traces.get(side, point);
  }

  // A point that is checked twice changes no minimum.
  template <class Visit>
  SQUALL_INLINE void each_check_point(const Thread& thread, const Visit& visit) const {
    SQUALL_UNROLL_BY(2)
    for (int round = 0; round < Points::rounds; ++round)
      visit(state(thread.element(), thread.point(round, points)));
    if (arguments_.stage.filter.check_points == points) return;
    SQUALL_UNROLL_BY(2)
    for (int round = 0; round < rounds_for(flux_points); ++round)
      with_flux_point(thread, round,
                      [&](int side, int point) { visit(output_trace(side, point)); });
  }

  // The filter reads and writes the output in shared memory, and borrows scratch space there.
  SQUALL_INLINE State<T> state(int element, int point) const {
    return shared_.solution.get(element, point);
  }
  SQUALL_INLINE void set_state(int element, int point, const State<T>& u) const {
    shared_.solution.set(element, point, u);
  }
  SQUALL_INLINE T* idle_memory() const { return shared_.traces.values; }

 private:
  // A solution that would take too many registers waits in shared memory.
  static constexpr bool keeps_solution = !IsViscous && !Form.has_rule() && Points::rounds <= 4;

  SQUALL_INLINE static constexpr DenseOperators op() { return Points::op(); }

  template <class Take>
  SQUALL_INLINE static void with_flux_point(const Thread& thread, int round, const Take& take) {
    Points::with_face_point(
        thread, round, Form.faces, [](int face) { return face; }, take);
  }

  SQUALL_INLINE static State<T> held_state(const Thread& thread, int round) {
    return load_state(thread.solution + plane_variables * round, 1);
  }

  SQUALL_INLINE State<T> input_state(const Thread& thread, int round) const {
    return keeps_solution ? held_state(thread, round) : shared_.solution.own(thread.index, round);
  }

  SQUALL_INLINE void store_solution(const Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) shared_.solution.values[i][thread.index] = thread.solution[i];
  }

  SQUALL_INLINE void load_solution(Thread& thread) const {
    SQUALL_UNROLL
    for (int i = 0; i < values; ++i) thread.solution[i] = shared_.solution.values[i][thread.index];
  }

  // Stores the traces of the solution that the threads hold.
  template <class Block>
  SQUALL_INLINE void extrapolate(Block& block) const {
    at_.products().template set<points>(
        block, op().extrapolate(),
        [](const Thread& thread, int round) { return held_state(thread, round); }, &Thread::traces);
    block.each([this](const Thread& thread) {
      SQUALL_UNROLL
      for (int round = 0; round < rounds_for(flux_points); ++round) {
        with_flux_point(thread, round, [&](int side, int point) {
          shared_.traces.set(side, point, thread.traces[round]);
        });
      }
    });
  }

  // Adds the divergence of the volume fluxes at the points of one round. `flow(thread)` gives the
  // state and the gradient there, and `metric(thread)` the rows of S.
  template <class Block, class Flow, class Rows>
  SQUALL_INLINE void add_fluxes(Block& block, int round, const Flow& flow,
                                const Rows& metric) const {
    block.each([this, flow, metric](Thread& thread) {
      const StageArguments<T>& stage = arguments_.stage;
      const StateAndGradient<T> here = flow(thread);
      const Tensor<T, 2> rows = metric(thread);
      const Primitive<T> w = stage.gas.primitive(here.state);
      thread.fluxes = {euler_flux(here.state, w, rows.x), euler_flux(here.state, w, rows.y)};
      if constexpr (IsViscous) {
        const DiffusiveFlux<T> diffusive =
            stage.viscous.diffusion.flux(here, shared_.viscous.epsilons + thread.element());
        thread.fluxes = {diffusive.added_to(thread.fluxes.x, rows.x),
                         diffusive.added_to(thread.fluxes.y, rows.y)};
      }
    });
    SQUALL_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      at_.products().add_round(
          block, op().divergence(axis), round,
          [axis](const Thread& thread) { return thread.fluxes[axis]; }, &Thread::flux_sums);
    }
  }

  template <class Block>
  SQUALL_INLINE void add_collocated_fluxes(Block& block, int round) const {
    const auto flow = [this, round](const Thread& thread) {
      StateAndGradient<T> here{input_state(thread, round), {}};
      if constexpr (IsViscous) here.gradient = thread.gradient[round];
      return here;
    };
    add_fluxes(block, round, flow,
               [this, round](const Thread& thread) { return at_.metric(thread, round).rows; });
  }

  template <class Block>
  SQUALL_INLINE void add_rule_fluxes(Block& block, int tile) const {
    interpolate(block, tile);
    SQUALL_UNROLL
    for (int half = 0; half < 2; ++half) {
      const int round = 2 * tile + half;
      if (round == rounds_for(Form.rule_points)) break;
      const auto flow = [half](const Thread& thread) {
        return StateAndGradient<T>{thread.rule_states[half],
                                   {thread.rule_gradient_x[half], thread.rule_gradient_y[half]}};
      };
      add_fluxes(block, round, flow, [this, half, round](const Thread& thread) -> Tensor<T, 2> {
        const State<T> terms = thread.rule_metrics[half];
        if (thread.geometry.is_curved())
          return {{terms[xi_x], terms[xi_y]}, {terms[eta_x], terms[eta_y]}};
        return at_
            .straight_metric(thread, op().position(points + thread.point(round, Form.rule_points)))
            .rows;
      });
    }
  }

  // Interpolates to one tile of the rule's points. The terms of S are polynomials of the solution's
  // order, so they are interpolated too, and need not be stored there.
  template <class Block>
  SQUALL_INLINE void interpolate(Block& block, int tile) const {
    const auto carry = [&](const auto& operand, auto to) {
      at_.products().template set<points>(block, op().interpolate(), operand, to, tile);
    };
    carry([this](const Thread& thread, int round) { return input_state(thread, round); },
          &Thread::rule_states);
    if constexpr (IsViscous) {
      carry(gradients().component(0), &Thread::rule_gradient_x);
      carry(gradients().component(1), &Thread::rule_gradient_y);
    }
    const auto terms = [this](const Thread& thread, int round) {
      const auto term = [&](int component) { return at_.stored_metric(thread, component, round); };
      return State<T>{{term(xi_x), term(xi_y), term(eta_x), term(eta_y)}};
    };
    block.for_warps([](const Thread& thread) { return thread.geometry.curved_patch >= 0; },
                    [&] { carry(terms, &Thread::rule_metrics); });
  }

  const PatchArguments<T>& arguments_;
  Points at_;
  Shared& shared_;
};

}  // namespace squall
