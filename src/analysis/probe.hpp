// A list of points in a rank's elements, at which kernels can read the solution.
#pragma once

#include <vector>

#include "discretisation/register.hpp"
#include "element/matrix.hpp"
#include "kernels/analysis/probe.hpp"

namespace squall {

class ProbePlan {
 public:
  // Keeps a matrix that interpolates from the solution points, and returns a handle to each row.
  std::vector<int> add_rows(const Matrix& interpolation) {
    std::vector<int> rows(interpolation.rows());
    for (int row = 0; row < interpolation.rows(); ++row) {
      rows[row] = static_cast<int>(weights_.size()) + row * interpolation.columns();
    }
    weights_.insert(weights_.end(), interpolation.values().begin(), interpolation.values().end());
    return rows;
  }

  // Returns the handle that selects a solution point itself.
  static int at_solution_point(int point) { return ~point; }

  void add_point(Shape shape, int element, int row) {
    points_.push_back({shape == Shape::tri, element, row});
  }

 private:
  friend class Probe;

  std::vector<ProbePoint> points_;
  std::vector<double> weights_;
};

class Probe {
 public:
  Probe(Device& device, const ProbePlan& plan)
      : size_(std::ssize(plan.points_)),
        points_(device, plan.points_),
        weights_(device, plan.weights_) {}

  Index size() const { return size_; }

  ProbeView view(const SolutionViews& solution) const {
    const Shape tensor_product = solution[Shape::hex].points > 0 ? Shape::hex : Shape::quad;
    return {solution[tensor_product], solution[Shape::tri], points_.data(), weights_.data()};
  }

  GradientProbeView view(const SolutionViews& solution, const GradientViews& gradient) const {
    GradientProbeView views{view(solution), {}};
    for (std::size_t axis = 0; axis < gradient.size(); ++axis)
      views.derivatives[axis] = view(gradient[axis]);
    return views;
  }

 private:
  Index size_;
  Buffer<ProbePoint> points_;
  Buffer<double> weights_;
};

}  // namespace squall
