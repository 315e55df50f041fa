// A whole Runge-Kutta stage for one patch, on one GPU thread block.
//
// `Element` is the policy, LineElement or DenseElement. It says which values each thread holds,
// and applies the element's operators. Everything else about a stage is here.
#pragma once

#include "kernels/fused_gpu/block_filter.hpp"
#include "kernels/fused_gpu/block_viscous.hpp"
#include "kernels/update.hpp"

namespace squall {

template <class Element>
class BlockStage {
 public:
  using Real = typename Element::Real;
  using Shared = typename Element::Shared;
  using Thread = typename Element::Thread;
  static constexpr int threads = Element::threads;

  SQUALL_INLINE BlockStage(const PatchArguments<Real>& arguments, const Real* operators,
                           Index patch, Shared& shared)
      : arguments_(arguments),
        patch_(patch),
        shared_(shared),
        element_(arguments, operators, patch, shared) {}

  template <class Block>
  SQUALL_INLINE void run(Block& block) const {
    if (!load_if_wanted(block)) return;
    element_.extrapolate_input(block);

    if (stage().registers.update != Update::none) {
      element_.complete_traces(block);
      if constexpr (Element::is_viscous) {
        if (stage().viscous.diffusion.has_artificial) element_.gradients().sense_shocks(block);
        find_common_solutions(block);
        element_.gradients().find(block);
        find_viscous_fluxes(block);
        if (stage().viscous.is_gradient_pass()) return;
      } else {
        find_common_fluxes(block);
      }
      element_.take_divergence(block);
      update_solution(block);
      element_.extrapolate_output(block);
    }

    if (compiled.filter && filter().is_on()) {
      filter_solution(block);
    } else {
      block.sync();
    }
    publish_traces(block);
    if (compiled.rates && arguments_.finds_rates()) find_rates(block);
  }

 private:
  using T = Real;
  using Faces = typename Element::Faces;
  using Viscous = typename Element::Viscous;
  static constexpr int elements = Element::layout.limits.elements;

  SQUALL_INLINE const StageArguments<T>& stage() const { return arguments_.stage; }
  SQUALL_INLINE typename Element::Filter filter() const {
    return {arguments_, patch_, shared_.filter};
  }

  // The tables never change, so they are loaded while the previous stage is still running.
  template <class Block>
  SQUALL_INLINE void load_tables(Block& block) const {
    block.each([this](Thread& thread) {
      Faces::load_before_solution(arguments_, patch_, thread);
      filter().load_links(thread);
      if (arguments_.finds_rates()) prefetch(rated(thread));
      if constexpr (Element::is_viscous) thread.extent = arguments_.extent(patch_);
    });
  }

  // A stage of a step is seldom called off, so its loads do not wait for the guard's.
  template <class Block>
  SQUALL_INLINE bool load_if_wanted(Block& block) const {
    load_tables(block);
    block.await_previous_stage();
    if (stage().registers.update <= Update::rhs && block.is_called_off()) return false;
    load_solution(block);
    if (!block.is_called_off()) return true;
    await_copies();
    return false;
  }

  // Every load is issued before any value is used, so that the waits overlap.
  template <class Block>
  SQUALL_INLINE void load_solution(Block& block) const {
    block.each([this](Thread& thread) {
      const auto places = element_.places(thread);
      if (Element::is_read(thread)) {
        SQUALL_UNROLL
        for (int i = 0; i < Element::values; ++i)
          thread.solution[i] = stage().registers.input[places[i]];
      }
      filter().load_entropies(thread);
      if constexpr (Element::is_viscous) {
        Viscous::load_after_solution(arguments_, patch_, thread, shared_.traces,
                                     shared_.viscous.outer_fluxes);
      } else {
        Faces::load_after_solution(arguments_, patch_, thread, shared_.traces);
      }
      filter().store_bound(thread);
      if (Element::is_read(thread)) element_.store_input(thread);
    });
  }

  template <class Block>
  SQUALL_INLINE void find_common_fluxes(Block& block) const {
    block.sync();
    block.each([this](const Thread& thread) {
      Faces::solve(stage(), thread.index, thread.work, shared_.traces);
    });
  }

  template <class Block>
  SQUALL_INLINE void find_common_solutions(Block& block) const {
    await_copies();
    block.sync();
    block.each(
        [this](Thread& thread) { Viscous::find_common_solution(stage(), thread, shared_.traces); });
  }

  // A gradient pass publishes its one-sided fluxes, and the stage itself finds the common fluxes.
  template <class Block>
  SQUALL_INLINE void find_viscous_fluxes(Block& block) const {
    block.sync();
    block.each([this](const Thread& thread) {
      Viscous::finish(arguments_, patch_, thread, shared_.traces, shared_.viscous.outer_fluxes,
                      shared_.viscous.epsilons, [this](int side, int point) {
                        return element_.gradients().trace(side % elements, side / elements, point);
                      });
    });
  }

  template <class Block>
  SQUALL_INLINE void update_solution(Block& block) const {
    block.each([this](Thread& thread) {
      const StageRegisters<T>& registers = stage().registers;
      const T dt = registers.dt(patch_ * elements + thread.element());
      Faces::load_destinations(arguments_.tables, patch_, thread.index, thread.work);
      element_.divergence_to_increment(thread, dt);
      ErrorNorm<T> error;
      update_registers(registers, element_.places(thread), dt, thread.solution, thread.divergence,
                       error);
      element_.store_output(thread);
      if (registers.measures_error() && thread.element() < arguments_.tables.sizes[patch_])
        registers.error.squares->add(ReproducibleSum::of(error.result(registers.error.is_uniform)));
    });
  }

  // This phase ends with a barrier.
  template <class Block>
  SQUALL_INLINE void filter_solution(Block& block) const {
    Element::sync_element(block);
    block.each([this](Thread& thread) {
      filter().check(thread, [&](const auto& visit) { element_.each_check_point(thread, visit); });
    });
    const bool has_changed = filter().apply(
        block, element_.idle_memory(),
        [this](int element, int point) { return element_.state(element, point); },
        [this](int element, int point, const State<T>& u) {
          constexpr auto layout = Element::layout;
          element_.set_state(element, point, u);
          const Index at = patch_ * (plane_variables * Element::points * elements) +
                           layout.state(element, 0, point);
          store_state(stage().registers.output + at, layout.state(0, 1, 0), u);
        });
    if (has_changed) element_.extrapolate_filtered(block);
  }

  template <class Block>
  SQUALL_INLINE void publish_traces(Block& block) const {
    block.each([this](const Thread& thread) {
      filter().store_minimum(thread);
      Faces::publish(stage(), thread.index, thread.work, filter(),
                     [this](int side, int point) { return element_.output_trace(side, point); });
    });
  }

  // The output is still in shared memory, which spares the next step a pass over the solution. A
  // thread takes as many points at a time as its registers can hold.
  template <class Block>
  SQUALL_INLINE void find_rates(Block& block) const {
    if (stage().outbox.boundary_faces > 0) block.sync();  // The ghost states count too.
    block.each([this](const Thread& thread) {
      if (thread.element() >= arguments_.tables.sizes[patch_]) return;
      const auto state = [&](int point) {
        return element_.state(thread.element(), point).template as<double>();
      };
      arguments_.rates.max_rate->raise(
          arguments_.rates
              .template part_of_rate<2, Element::layout.workers_per_element(), sizeof(T) / 4>(
                  *rated(thread), thread.thread_in_element(),
                  [&](const auto& work) { work(state); }));
    });
  }

  SQUALL_INLINE const RatedElement* rated(const Thread& thread) const {
    return arguments_.rates.elements + patch_ * elements + thread.element();
  }

  const PatchArguments<T>& arguments_;
  Index patch_;
  Shared& shared_;
  Element element_;
};

}  // namespace squall
