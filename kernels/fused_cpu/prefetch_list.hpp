// The memory that the CPU prefetches while it works on a patch.
#pragma once

#include "kernels/fused_cpu/plan.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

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

  const T* base = reads_base(registers.update) ? registers.base : registers.input;
  const T* extra = reads_extra(registers.update) ? registers.extra : registers.input;
  if (base != registers.input) add(base, next, values);
  if (extra != registers.input) add(extra, next, values);
  if (registers.output != registers.input && registers.output != base) {
    add(registers.output, next, values);
  }
  if (uses_error(registers.update)) add(registers.error.values, next, values);
  if (registers.source != nullptr) add(registers.source, next, values);
  prefetcher.start(plan.is_viscous ? 2 * ticks : ticks);
}

}  // namespace squall
