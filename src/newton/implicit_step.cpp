#include "newton/implicit_step.hpp"

namespace squall {

// A viscous flux depends on a neighbour's gradient, and so on that neighbour's neighbours.
ImplicitStep::ImplicitStep(const Job& job, const Discretisation& discretisation,
                           const Physics& physics, DeviceSolution& solution)
    : unknowns_(job.world(), discretisation, solution.spatial->layout(), physics.viscous ? 2 : 1),
      coarse_(job, discretisation, unknowns_),
      space_(job, discretisation, unknowns_),
      jacobian_(job, unknowns_, solution, physics.gamma),
      preconditioner_(job, discretisation, unknowns_, coarse_, space_, jacobian_),
      gmres_(space_),
      b_(space_.allocate()),
      x_(space_.allocate()),
      zeros_(space_.allocate()),
      defect_(space_.allocate()) {}

void ImplicitStep::start(const ElementScalars& local_dt, double local_cfl) {
  jacobian_.linearise(local_dt, 1 / local_cfl, b_.data());
  b_norm_ = space_.norm(b_.data());
  scale_update(0);
}

LinearSolve ImplicitStep::solve(double cfl, LinearSolve goal, bool refreshes) {
  jacobian_.set_cfl(cfl);
  if (refreshes) preconditioner_.update();
  return gmres_.solve(
      [this](const float* v, float* z, float* w) { preconditioner_.apply(v, z, w); }, b_.data(),
      x_.data(), goal);
}

// With a whole step, the defect is not linearised: it is dt S^-1 R(field) - x/cfl.
double ImplicitStep::ratio_with(const float* x) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (!jacobian_.is_physical()) return infinity;
  jacobian_.find_defect(unknowns_.colours, b_.data(), x, 1, defect_.data());
  const double residual = space_.norm(defect_.data());
  if (!std::isfinite(residual)) return infinity;
  return residual > 0 ? residual / b_norm_ : 0;
}

}  // namespace squall
