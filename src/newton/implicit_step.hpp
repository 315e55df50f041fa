// A linearised backward Euler step in pseudo-time, which becomes Newton's step as its Courant
// number grows. kernels/newton/differences.hpp gives its equations.
#pragma once

#include "newton/gmres.hpp"
#include "newton/preconditioner.hpp"

namespace squall {

// The constructor and all the functions but the accessors are collective. They leave the field's
// traces stale.
class ImplicitStep {
 public:
  ImplicitStep(const Job& job, const Discretisation& discretisation, const Physics& physics,
               DeviceSolution& solution);

  // Takes the field as U, the start of the step. The steps at cfl = 1 are `local_dt`/`local_cfl`.
  void start(const ElementScalars& local_dt, double local_cfl);

  // Finds the update x. Unless it `refreshes`, it keeps the last preconditioner.
  LinearSolve solve(double cfl, LinearSolve goal, bool refreshes);

  // See Jacobian::limit_change.
  double limit_change(double limit) { return jacobian_.limit_change(x_.data(), limit); }
  void scale_update(double factor) { space_.add(x_.data(), factor); }
  double update_norm() const { return space_.norm(x_.data()); }

  // Sets the field to U + S x.
  void apply() { jacobian_.displace(unknowns_.colours, x_.data(), 1); }

  // Both return a residual of the field over that of U, or infinity if the field is not physical.
  // The first is of the backward Euler equations, after `apply`. The second is of the steady ones.
  double unsteady_ratio() { return ratio_with(x_.data()); }
  double steady_ratio() { return ratio_with(zeros_.data()); }

  Index evaluations() const { return jacobian_.evaluations(); }
  std::size_t host_bytes() const { return preconditioner_.host_bytes(); }

 private:
  double ratio_with(const float* x);

  // Only these two call MPI as they are made, so they come before any that may fail.
  Unknowns unknowns_;
  CoarseSpace coarse_;

  VectorSpace space_;
  Jacobian jacobian_;
  Preconditioner preconditioner_;
  Gmres gmres_;
  Buffer<float> b_;
  double b_norm_ = 0;
  Buffer<float> x_;
  Buffer<float> zeros_;
  Buffer<float> defect_;
};

}  // namespace squall
