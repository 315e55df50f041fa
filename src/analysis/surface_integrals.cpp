#include "analysis/surface_integrals.hpp"

namespace squall {

SurfaceIntegrals::SurfaceIntegrals(const Job& job, Surface surface, double gamma,
                                   const std::optional<Viscosity<double>>& viscosity, int rows)
    : surface_(std::move(surface)),
      gas_{gamma},
      viscosity_(viscosity),
      reduction_(job, rows * terms(), surface_.size()),
      sample_(job.device()) {
  if (viscosity) sample_friction_.emplace(job.device());
}

void SurfaceIntegrals::record(const SolutionViews& solution, const Moment& moment) const {
  sample_({surface_.probe().view(solution), gas_, surface_.points(), surface_.size(),
           reduction_.row(moment, terms())},
          surface_.size());
}

void SurfaceIntegrals::record_friction(const SolutionViews& solution,
                                       const Gradient<SolutionViews>& gradient,
                                       const Moment& moment) const {
  (*sample_friction_)({surface_.probe().view(solution, gradient), *viscosity_, surface_.points(),
                       surface_.size(), reduction_.row(moment, terms())},
                      surface_.size());
}

SurfaceIntegrals::UnitLoad SurfaceIntegrals::unit_load(const Communicator& world) const {
  enum { x, y, moment, perimeter, arm, count };
  std::vector<ReproducibleSum> own(count);
  for (const SurfacePoint& point : surface_.host_points()) {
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
