// The entropy filter at the end of a stage, for a patch of hexahedra.
#pragma once

#include "kernels/filter/element_filter.hpp"
#include "kernels/hex/patch.hpp"

namespace squall {

template <class Team>
struct HexFilter {
  using Patch = HexPatch<Team>;
  using T = typename Team::Scalar;
  using V = typename Team::Real;
  using Thread = typename Team::Thread;
  using Field = typename Team::Field;

  static constexpr int n = Team::n;
  static constexpr ModeCounts counts{6, n - 1};

  // The first three are the minima of the output.
  enum Finding : int { density, pressure, least_entropy, bound, finding_count };

  struct Shared {
    alignas(V) T findings[finding_count][Team::elements];
    LevelSums<T, counts> of_mean[Team::filter_teams];
  };

  SQUALL_INLINE bool is_on() const {
    return compiled.filter && arguments().pass != FilterPass::skip;
  }

  // Filters `output`, and the register that it has gone to. `room` is an idle field.
  template <class Block>
  SQUALL_INLINE void run(Block& block, Field* output, Field* room) const {
    block.sync();
    block.each([this, output, room](const Thread& thread) { check(thread, *output, *room); });
    block.sync_groups_of(n * n);
    block.each([this, room](const Thread& thread) { collect(thread, *room); });
    block.sync();
    block.template deal_to_teams<Team::elements>(
        [this](int element) { return fails(element); },
        [&]<class Workers>(Workers, int team, int element) {
          repair<Workers>(team, element, *output, *room);
        });
    block.sync();
    block.each([this](const Thread& thread) {
      if (thread.line() == 0)
        Team::at(arguments().minima + storage_index(thread.element())) =
            Team::at(entropies() + thread.element());
    });
  }

  // Returns what the next stage takes as each element's minimum entropy.
  SQUALL_INLINE T* entropies() const {
    return shared.findings[is_applied() ? least_entropy : bound];
  }

  Patch patch;  // With a reference to its own member, a GPU would keep the stage in memory.
  Shared& shared;

  SQUALL_INLINE const FilterArguments<T>& arguments() const { return patch.stage.filter; }
  SQUALL_INLINE bool is_applied() const { return arguments().pass == FilterPass::apply; }
  SQUALL_INLINE Index storage_index(int element) const {
    return patch.patch * Team::elements + element;
  }

  // The first six lines of an element each look across a face, and the next at the element itself.
  SQUALL_INLINE T own_bound(const Thread& thread, int element) const {
    T minimum(max_entropy);
    for (int face = thread.line(); face <= 6; face += n * n) {
      minimum = min(minimum, face == 6 ? arguments().minima[storage_index(element)]
                                       : entropy_across(element, face));
    }
    return minimum;
  }

  SQUALL_INLINE T entropy_across(int element, int face) const {
    const HexLink& link = patch.link(element, HexEnd::of(face));
    return patch.stage.template entropy_across<3>(
        link.read_slot != HexLink::none ? ~link.read_slot
                                        : static_cast<int>(storage_index(link.element)));
  }

  // Leaves a thread's findings at the first point of its line.
  SQUALL_INLINE void check(const Thread& thread, Field& output, Field& room) const {
    const V own =
        Team::from_elements(thread, [&](int element) { return own_bound(thread, element); });
    const HexLine line = Patch::line_of(thread, 2);
    const Gas<V> gas{V(patch.stage.gas.gamma)};
    FilteredValues<V> minima = FilteredValues<V>::unbounded();
    SQUALL_UNROLL
    for (int i = 0; i < n; ++i)
      minima.lower_to(FilteredValues<V>::of(gas, Patch::get(output, thread, line[i])));
    SQUALL_UNROLL_BY(1)
    for (int axis = 0; axis < 3 && arguments().check_points > counts.all(); ++axis) {
      SQUALL_UNROLL
      for (int far = 0; far < 2; ++far)
        minima.lower_to(FilteredValues<V>::of(gas, patch.trace(output, thread, {axis, far == 1})));
    }
    Patch::set(room, thread, line[0],
               {{minima.density, minima.pressure, minima.entropy, own, V(0)}});
  }

  SQUALL_INLINE void collect(const Thread& thread, Field& room) const {
    const int finding = thread.line();
    if (finding >= finding_count) return;
    V minimum(max_entropy);
    SQUALL_UNROLL
    for (int line = 0; line < n * n; ++line)
      minimum = min(minimum, Patch::at(room, thread.element(), {line % n, line / n, 0}, finding));
    Team::at(shared.findings[finding] + thread.element()) = minimum;
  }

  SQUALL_INLINE bool fails(int element) const {
    const auto found = [&](Finding finding) { return shared.findings[finding][element]; };
    const FilteredValues<T> minima{found(density), found(pressure), found(least_entropy)};
    return is_applied() && minima.is_below(arguments().floor(found(bound))) &&
           element < patch.tables.sizes[patch.patch];
  }

  template <class Workers>
  SQUALL_INLINE void repair(int team, int element, Field& output, Field& room) const {
    const auto in_field = [&](int point) {
      return output.values + Team::field_offset(element, 0, HexPoint::numbered(point, n));
    };
    constexpr int field_stride = Team::field_offset(0, 1, {});
    const ElementFilter<T, Workers, counts> filter(
        arguments(), patch.stage.gas, counts,
        reinterpret_cast<State<T, 3>*>(room.values) + team * counts.all(), shared.of_mean[team]);
    const T minimum = filter.run(
        storage_index(element), shared.findings[bound][element],
        [&](int point) { return load_state<3>(in_field(point), field_stride); },
        [&](int point, const State<T, 3>& u) {
          store_state(in_field(point), field_stride, u);
          store_state(
              patch.stage.registers.output + patch.place(element, HexPoint::numbered(point, n)),
              Patch::variable_stride, u);
        });
    if (Workers::is_first()) shared.findings[least_entropy][element] = minimum;
  }
};

}  // namespace squall
