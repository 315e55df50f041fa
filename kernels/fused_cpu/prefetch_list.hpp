// The memory that the CPU prefetches while it works on a patch.
#pragma once

#include "kernels/fused_cpu/plan.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// Lists a patch's part of each register that an update touches, but for its input.
template <class T>
SQUALL_INLINE void list_other_registers(const StageRegisters<T>& registers, Index patch, int values,
                                        Prefetcher& prefetcher) {
  const auto add = [&](const T* first) { prefetcher.add(first + patch * values, values); };
  const T* base = reads_base(registers.update) ? registers.base : registers.input;
  const T* extra = reads_extra(registers.update) ? registers.extra : registers.input;
  if (base != registers.input) add(base);
  if (extra != registers.input) add(extra);
  if (registers.output != registers.input && registers.output != base) add(registers.output);
  if (uses_error(registers.update)) add(registers.error.values);
  if (registers.source != nullptr) add(registers.source);
}

// Lists the slots that this patch reads, then everything else that the next patch needs.
template <class V, class T>
[[gnu::flatten]] void list_prefetches(const SimdPlan<T>& plan, const PatchArguments<T>& arguments,
                                      Index patch, Index next, int packs, Prefetcher& prefetcher) {
  const StageArguments<T>& stage = arguments.stage;
  const PatchTables<T>& tables = arguments.tables;
  const int n = plan.n;
  each_perimeter_face(plan, tables, patch, [&](const PerimeterFace& face, int /*number*/) {
    prefetcher.add(stage.inbox.first_value(face.read_slot), stage.inbox.values);
  });

  if (stage.viscous.pass == ViscousPass::fluxes) {
    each_perimeter_face(plan, tables, patch, [&](const PerimeterFace& face, int /*number*/) {
      prefetcher.add(stage.viscous.one_sided_fluxes.face(face.read_slot), n);
    });
  }

  const PassExtent extent = arguments.extent(next);
  const auto add = [&](const auto* table, Index entry, int count) {
    prefetcher.add(table + entry * count, count);
  };
  const int elements = plan.limits.elements;
  const int faces = plan.limits.faces(plan.element_faces);
  const int values = elements * plane_variables * plan.points;
  const StageRegisters<T>& registers = stage.registers;
  add(tables.perimeter, next, plan.limits.perimeter);
  add(tables.faces, next, faces);
  const auto add_packs = [&](const T* table, Index entry, int components, int wanted) {
    const int first = std::min((wanted + V::lanes - 1) / V::lanes * V::lanes, elements);
    prefetcher.add(table + entry * elements * components * plan.points,
                   first * components * plan.points);
  };
  add_packs(registers.input, next, plane_variables, extent.read_elements);
  const int curved_patch = tables.curved_patch(next);
  prefetcher.add(tables.normals_of(next, curved_patch, faces, n),
                 curved_patch < 0 ? faces : faces * n);
  if (curved_patch < 0) {
    add(tables.straight_maps, next, elements * StraightMap<T>::components);
  } else {
    add_packs(tables.curved_metrics, curved_patch, metric_components, extent.elements);
  }
  // Each pack gives roughly one tick per solution point, and one per flux point.
  const int ticks = packs * (plan.points + plan.element_faces * n);
  if (stage.viscous.is_gradient_pass()) return prefetcher.start(ticks);

  list_other_registers(registers, next, values, prefetcher);
  prefetcher.start(plan.is_viscous ? 2 * ticks : ticks);
}

// Lists all that the next patch of hexahedra needs, and the links of the one after it.
template <class V, class T>
[[gnu::flatten]] void list_hex_prefetches(const SimdPlan<T>& plan,
                                          const PatchArguments<T>& arguments, Index patch,
                                          Index next, Prefetcher& prefetcher) {
  const StageArguments<T>& stage = arguments.stage;
  const HexTables<T>& tables = arguments.hexahedra;
  constexpr int links = 6 * V::lanes;
  const auto add = [&](const auto* table, Index entry, int count) {
    prefetcher.add(table + entry * count, count);
  };
  const auto add_slots = [&](const SlotSet<T>& slots, int HexLink::*which) {
    for (int i = 0; i < links; ++i) {
      const int slot = tables.links[next * links + i].*which;
      if (slot != HexLink::none && !slots.is_watched(slot))
        prefetcher.add(slots.first_value(slot), slots.values);
    }
  };
  const int values = V::lanes * variables_in(3) * plan.points;
  const PatchOrder& order = arguments.order;
  if (const Index after = 2 * next - patch;
      after >= order.first && after < order.first + order.count)
    add(tables.links, after, links);
  add(stage.registers.input, next, values);
  add(tables.geometry, next, V::lanes * HexGeometry::components());
  add_slots(stage.inbox, &HexLink::read_slot);
  if (const int curved = tables.curved_patches == nullptr ? -1 : tables.curved_patches[next];
      curved >= 0) {
    add(tables.curved_normals, curved, links * 3 * plan.n);
    add(tables.curved_metrics, curved, V::lanes * metric_components_in(3) * plan.points);
  }
  const bool is_first_pass = stage.viscous.is_gradient_pass();
  if (stage.viscous.pass != ViscousPass::none) {
    add(tables.viscous_divergence, next, values);
    add_slots(stage.viscous.one_sided_fluxes,
              is_first_pass ? &HexLink::write_flux : &HexLink::read_flux);
  }
  if (!is_first_pass) {
    list_other_registers(stage.registers, next, values, prefetcher);
    add_slots(stage.outbox.slots, &HexLink::write_slot);
  }
  // Either pass ticks twice at each solution point, and about three times at each flux point.
  prefetcher.start(2 * plan.points + 21 * plan.n);
}

}  // namespace squall
