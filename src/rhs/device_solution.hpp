// A rank's solution on its device, and the view of it that observers are given.
#pragma once

#include "rhs/spatial_operator.hpp"

namespace squall {

struct DeviceSolution {
  explicit DeviceSolution(std::unique_ptr<SpatialOperator> spatial_operator)
      : spatial(std::move(spatial_operator)),
        field(spatial->make_field()),
        workspace(spatial->layout()) {}

  std::unique_ptr<SpatialOperator> spatial;
  Field field;
  Workspace workspace;
};

// A view can look at the solution between steps, and derive other fields from it, but cannot change
// it. A derived field lasts until the next one is asked for, or the next step is taken.
class FlowView {
 public:
  explicit FlowView(DeviceSolution& solution) : solution_(solution) {}

  const PatchLayout& patches() const { return spatial().patches(); }
  const FieldLayout& layout() const { return spatial().layout(); }
  const std::vector<MassFlowBc>& mass_flow_bcs() const { return spatial().mass_flow_bcs(); }

  SolutionViews solution() const { return field().values.view(); }

  GhostView ghosts() const { return field().traces.ghosts(field().inbox); }

  // Room for dU/dt must be reserved during set-up. `rhs` is collective.
  void reserve_rhs() const { workspace().reserve(1); }
  SolutionViews rhs(Instant time) const {
    spatial().rhs_of_published(time, field(), workspace()[0], {});
    return workspace()[0].view();
  }

  // Room for the gradient must be reserved during set-up. Only a viscous flow has a gradient.
  void reserve_gradient() const { workspace().reserve(spatial().dimensions()); }
  GradientViews gradient() const {
    spatial().gradient(field(), workspace());
    GradientViews views(spatial().dimensions());
    for (int axis = 0; axis < std::ssize(views); ++axis) views[axis] = workspace()[axis].view();
    return views;
  }

  Index filter_uses() const { return spatial().filter_uses(); }
  double halo_seconds() const {
    return field().traces.exchange().seconds_waited() + spatial().halo_seconds();
  }

 private:
  SpatialOperator& spatial() const { return *solution_.spatial; }
  Field& field() const { return solution_.field; }
  Workspace& workspace() const { return solution_.workspace; }

  DeviceSolution& solution_;
};

}  // namespace squall
