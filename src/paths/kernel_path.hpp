// A kernel path is one way to compute a stage on a rank.
#pragma once

#include <vector>

#include "discretisation/discretisation.hpp"
#include "discretisation/field_layout.hpp"
#include "kernels/analysis/rates.hpp"
#include "kernels/stage.hpp"
#include "settings/physics.hpp"

namespace squall {

// A path is built from these inputs, and keeps the references.
struct PathInputs {
  Device& device;
  const Discretisation& discretisation;
  const Physics& physics;
  const PatchLayout& patches;
  KernelFeatures features;
  std::vector<FaceKind> boundaries;
  bool is_guarded;
};

inline FaceKind kind_of(const FaceLink& link, const std::vector<FaceKind>& boundaries) {
  return link.on_boundary() ? boundaries[link.boundary] : FaceKind::interior;
}

template <class T>
struct PassArguments {
  PerShape<StageArguments<T>> stages;
  PerShape<T*> element_traces;  // These belong to the field; see `element_trace_values`.
  PerShape<ElementRates> rates;
};

// A stage, or a pass of a viscous one, comes in two parts, so that a halo can travel during the
// local one.
template <class T>
class KernelPath {
 public:
  virtual ~KernelPath() = default;

  virtual ShapeStorage storage(Shape shape) const = 0;

  // Returns how many values a field must keep, besides its slots, for the elements' own traces.
  virtual Index element_trace_values(Shape /*shape*/) const { return 0; }

  // Makes those traces the ones of the pass's output, and does nothing else.
  virtual void find_element_traces(const PassArguments<T>& /*pass*/) {}

  // Does the work that needs nothing from other ranks.
  virtual void run_local_part(const PassArguments<T>& pass) = 0;

  // Does the rest, and returns the queue on which the outgoing halo is written.
  virtual Queue run_halo_part(const PassArguments<T>& pass) = 0;

  // If the parts are not independent, the local one must come first.
  virtual bool has_independent_parts() const = 0;
};

}  // namespace squall
