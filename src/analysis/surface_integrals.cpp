#include "analysis/surface_integrals.hpp"

namespace squall {

struct SurfaceIntegrals::Plan {
  Plan(const Discretisation& discretisation, const Surface& surface) {
    const std::vector<double> abscissae = surface.rule.abscissae();
    const auto n = static_cast<int>(abscissae.size());
    for (const Shape shape : discretisation.shapes()) {
      const PartBlock& block = discretisation.part().blocks[shape];
      const Geometry geometry = discretisation.geometry_at(shape, {}, abscissae);
      const std::vector<int> rows = probe.add_rows(
          discretisation.reference(shape).basis.values(points_on_faces(shape, abscissae)));
      for (int element = 0; element < block.size(); ++element) {
        for (int point = 0; point < face_count(shape) * n; ++point) {
          if (block.elements[element].links[point / n].boundary != surface.boundary) continue;
          probe.add_point(shape, element, rows[point]);
          points.push_back(
              {surface.rule.weights[point % n] * geometry.normal(block.nodes_of(element), point),
               geometry.face_position(block.nodes_of(element), point) - surface.origin});
        }
      }
    }
  }

  ProbePlan probe;
  std::vector<SurfacePoint> points;
};

SurfaceIntegrals::SurfaceIntegrals(const Job& job, const Discretisation& discretisation,
                                   double gamma, const Surface& surface, int rows)
    : SurfaceIntegrals(job, gamma, surface.viscosity, Plan(discretisation, surface), rows) {}

SurfaceIntegrals::SurfaceIntegrals(const Job& job, double gamma,
                                   const std::optional<Viscosity<double>>& viscosity,
                                   const Plan& plan, int rows)
    : gas_{gamma},
      viscosity_(viscosity),
      probe_(job.device(), plan.probe),
      host_points_(plan.points),
      points_(job.device(), plan.points),
      reduction_(job, rows * terms(), probe_.size()),
      sample_(job.device()) {
  if (viscosity) sample_friction_.emplace(job.device());
}

void SurfaceIntegrals::record(const SolutionViews& solution, const Moment& moment) const {
  sample_(
      {probe_.view(solution), gas_, points_.data(), probe_.size(), reduction_.row(moment, terms())},
      probe_.size());
}

void SurfaceIntegrals::record_friction(const SolutionViews& solution,
                                       const Gradient<SolutionViews>& gradient,
                                       const Moment& moment) const {
  (*sample_friction_)({probe_.view(solution, gradient), *viscosity_, points_.data(), probe_.size(),
                       reduction_.row(moment, terms())},
                      probe_.size());
}

SurfaceIntegrals::UnitLoad SurfaceIntegrals::unit_load(const Communicator& world) const {
  enum { x, y, moment, perimeter, arm, count };
  std::vector<ReproducibleSum> own(count);
  for (const SurfacePoint& point : host_points_) {
    own[x].add(point.area.x);
    own[y].add(point.area.y);
    own[moment].add(cross(point.arm, point.area));
    own[perimeter].add(length(point.area));
    own[arm].add(length(point.arm));
  }
  const std::vector<ReproducibleSum> totals = over_ranks(world, own);
  const Point force{totals[x].sum(), totals[y].sum()};
  const double tolerance = 1e-9 * totals[perimeter].sum();
  return {force, totals[moment].sum(),
          length(force) <= tolerance &&
              std::abs(totals[moment].sum()) <= tolerance * totals[arm].max_abs};
}

std::vector<double> SurfaceIntegrals::collect(int rows) const {
  std::vector<double> sums;
  for (const ReproducibleSum& total : reduction_.collect(rows * terms()))
    sums.push_back(total.sum());
  return sums;
}

}  // namespace squall
