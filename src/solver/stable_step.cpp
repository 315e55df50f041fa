#include "solver/stable_step.hpp"

#include <mutex>

#include "base/parallel_for.hpp"
#include "kernels/physics/wave_rate.hpp"

namespace squall {
namespace {

// The spectral radius of the scheme over the wave rate. This fits the limits that are found by
// running uniform meshes with Rusanov's flux; see docs/validation.md.
double spectral_radius(Shape shape, int order) {
  return 0.5 * (order + 1) * (order + 2) + (shape == Shape::tri ? 1 : 0);
}

// A triangle has a third pair of directions, and all three count alike.
double point_rate(Shape shape, const Gas<double>& gas, const ViscousRate& viscous,
                  const State<double>& u, const PointMetric& metric) {
  const Point xi = (1 / metric.jacobian) * metric.xi;
  const Point eta = (1 / metric.jacobian) * metric.eta;
  const double rate = wave_rate(gas, u, xi, eta);
  return viscous.at(u, xi, eta) +
         (shape == Shape::quad ? rate : 0.5 * rate + 0.25 * wave_rate(gas, u, xi + eta, xi + eta));
}

struct Candidate {
  enum Health { not_finite, not_physical, sound };

  Health health = sound;
  StableStep estimate{std::numeric_limits<double>::infinity(), 0, {0, 0}};

  bool operator<(const Candidate& other) const {
    const auto key = [](const Candidate& c) {
      return std::tuple(c.health, c.health == sound ? c.estimate.step : 0, c.estimate.element);
    };
    return key(*this) < key(other);
  }
};

}  // namespace

// The penalty dissipates as Rusanov's flux would at a speed of 2 tau. The spectral radius of the
// second derivative is fitted as that of the first is.
ViscousRate viscous_rate(const Settings& settings, Shape shape) {
  if (!settings.viscous) return {};
  const auto& [viscosity, ldg, artificial] = *settings.viscous;
  const double square = std::pow(settings.order + 1, 2);
  const double bias = std::max(1.0, std::pow(ldg.left_weight - ldg.right_weight, 2));
  const double of_shape =
      shape == Shape::tri ? 0.5 * (settings.order + 4) / (settings.order + 1) : 1;
  const double radius = bias * of_shape * (0.4 * square + 0.6) * square;
  return {true,
          shape == Shape::tri,
          viscosity,
          artificial ? artificial->most : 0,
          2 * std::abs(ldg.tau),
          radius / spectral_radius(shape, settings.order)};
}

StableStep estimate_stable_step(const Communicator& world, const Discretisation& discretisation,
                                const Settings& settings, const Snapshot& solution) {
  const Gas<double> gas{settings.gamma};
  Candidate least;
  std::mutex mutex;
  for (const Shape shape : discretisation.shapes()) {
    const PartBlock& block = discretisation.part().blocks[shape];
    const double reach = settings.time.reach / spectral_radius(shape, settings.order);
    const ViscousRate viscous = viscous_rate(settings, shape);
    parallel_for(block.size(), 1024, [&](Index first, Index last) {
      Candidate own;
      std::vector<PointMetric> metrics;
      for (auto element = static_cast<int>(first); element < last; ++element) {
        discretisation.metrics(shape, element, metrics);
        for (int point = 0; point < std::ssize(metrics); ++point) {
          const State<double> u = solution.state(shape, element, point);
          Candidate candidate{Candidate::sound,
                              {reach / point_rate(shape, gas, viscous, u, metrics[point]),
                               block.elements[element].tag,
                               {}}};
          if (!(u[0] > 0 && candidate.estimate.step > 0)) {
            candidate.health = std::isfinite(u[0] + u[1] + u[2] + u[3]) ? Candidate::not_physical
                                                                        : Candidate::not_finite;
            candidate.estimate.step = std::numeric_limits<double>::quiet_NaN();
          }
          if (!(candidate < own)) continue;
          own = candidate;
          own.estimate.position =
              discretisation.geometry(shape).position(block.nodes_of(element), point);
        }
      }
      const std::scoped_lock lock(mutex);
      least = std::min(least, own);
    });
  }
  const std::vector<Candidate> ranks = world.all(least);
  return std::min_element(ranks.begin(), ranks.end())->estimate;
}

}  // namespace squall
