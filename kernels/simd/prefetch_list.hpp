// What the CPU fetches while it works on a patch.
#pragma once

#include "kernels/simd/plan.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// The slots that the patch reads, then everything else for the next patch.
template <class V, class T>
[[gnu::flatten]] void list_prefetches(const SimdPlan<T>& plan, const PatchArguments<T>& arguments,
                                      Index patch, Index next, int packs, Prefetcher& prefetcher) {
  const StageArguments<T>& stage = arguments.stage;
  const PatchTables<T>& tables = arguments.tables;
  const int n = plan.n;
  each_perimeter_face(plan, tables, patch, [&](const PerimeterFace& face, int /*number*/) {
    prefetcher.add(stage.inbox.face(face.read_slot), stage.inbox.width);
  });

  const auto add = [&](const auto* table, Index entry, int count) {
    prefetcher.add(table + entry * count, count);
  };
  const int elements = plan.limits.elements;
  const int faces = plan.limits.faces(plan.element_faces);
  const int values = elements * variable_count * plan.points;
  const StageRegisters<T>& registers = stage.registers;
  add(tables.perimeter, next, plan.limits.perimeter);
  add(tables.faces, next, faces);
  add(registers.input, next, values);
  const int slab = tables.slab(next);
  prefetcher.add(tables.normals_of(next, slab, faces, n), slab < 0 ? faces : faces * n);
  if (slab < 0) {
    add(tables.straight_maps, next, elements * StraightMap<T>::components);
  } else {
    add(tables.curved_metrics, slab, elements * metric_components * plan.points);
  }
  const T* base = reads_base(registers.update) ? registers.base : registers.input;
  const T* extra = reads_extra(registers.update) ? registers.extra : registers.input;
  if (base != registers.input) add(base, next, values);
  if (extra != registers.input) add(extra, next, values);
  if (registers.output != registers.input && registers.output != base) {
    add(registers.output, next, values);
  }
  if (uses_error(registers.update)) add(registers.error.values, next, values);
  if (registers.source != nullptr) add(registers.source, next, values);
  // For each pack, roughly: one tick a point, and one a flux point.
  prefetcher.start(packs * (plan.points + plan.element_faces * n));
}

}  // namespace squall
