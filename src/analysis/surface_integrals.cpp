#include "analysis/surface_integrals.hpp"

namespace squall {

SurfaceIntegrals::SurfaceIntegrals(const Job& job, Surface surface, double gamma,
                                   const std::optional<Viscosity<double>>& viscosity, int rows)
    : surface_(std::move(surface)),
      gas_{gamma},
      viscosity_(viscosity),
      reduction_(job, rows * terms(), surface_.size()),
      sample_(job.device(), surface_.dimensions()) {
  if (viscosity) sample_friction_.emplace(job.device(), surface_.dimensions());
}

void SurfaceIntegrals::record(const SolutionViews& solution, const Moment& moment) const {
  sample_({surface_.probe().view(solution), gas_, surface_.points(), surface_.size(),
           reduction_.row(moment, terms())},
          surface_.size());
}

void SurfaceIntegrals::record_friction(const SolutionViews& solution, const GradientViews& gradient,
                                       const Moment& moment) const {
  (*sample_friction_)({surface_.probe().view(solution, gradient), *viscosity_, surface_.points(),
                       surface_.size(), reduction_.row(moment, terms())},
                      surface_.size());
}

std::optional<Load> SurfaceIntegrals::unit_load(const Communicator& world) const {
  enum { perimeter = load_terms(3), arm, count };
  std::vector<ReproducibleSum> own(count);
  for (const SurfacePoint& point : surface_.host_points()) {
    std::array<double, load_terms(3)> terms{};
    store_load(terms.data(), 1, point, point.area);
    for (int i = 0; i < load_terms(3); ++i) own[i].add(terms[i]);
    own[perimeter].add(length(point.area));
    own[arm].add(length(point.arm));
  }
  const std::vector<ReproducibleSum> totals = over_ranks(world, own);
  std::array<double, count> sums{};
  std::ranges::transform(totals, sums.begin(), &ReproducibleSum::sum);
  const Load load = Load::of(sums.data(), 3);
  const double tolerance = 1e-9 * sums[perimeter];
  if (length(load.force) <= tolerance && length(load.moment) <= tolerance * totals[arm].max_abs)
    return std::nullopt;
  return load;
}

std::vector<double> SurfaceIntegrals::collect(int rows) const {
  std::vector<double> sums;
  for (const ReproducibleSum& total : reduction_.collect(rows * terms()))
    sums.push_back(total.sum());
  return sums;
}

}  // namespace squall
