#include "analysis/stable_dt.hpp"

#include <mutex>

#include "base/parallel_for.hpp"
#include "kernels/physics/boundary.hpp"
#include "kernels/physics/wave_rate.hpp"

namespace squall {
namespace {

// Returns the spectral radius of the scheme divided by the wave rate. The formula fits the limits
// that are found by running uniform meshes with Rusanov's flux; see docs/validation.md.
double spectral_radius(Shape shape, int order) {
  return 0.5 * (order + 1) * (order + 2) + (shape == Shape::tri ? 1 : 0);
}

// A triangle has a third pair of directions, and all three count alike.
double point_rate(Shape shape, const Gas<double>& gas, const ViscousRate& viscous,
                  const HostState& u, const PointMetric& metric) {
  if (shape == Shape::hex)
    return viscous.at(u, metric.gradients<3>()) + wave_rate(gas, u, metric.gradients<3>());
  const State<double> plane =
      make_state(u.density(), vec_cast<double, 2>(u.momentum()), u.energy());
  const auto [xi, eta] = metric.gradients<2>();
  const double rate = wave_rate(gas, plane, {xi, eta});
  return viscous.at(plane, {xi, eta}) +
         (shape == Shape::quad ? rate
                               : 0.5 * rate + 0.25 * wave_rate(gas, plane, {xi + eta, xi + eta}));
}

struct Candidate {
  enum Health { not_finite, not_physical, sound };

  Health health = sound;
  StableDt estimate{std::numeric_limits<double>::infinity(), 0, {0, 0}};

  static Candidate of(const HostState& u, double dt, std::int64_t element) {
    if (u.density() > 0 && dt > 0) return {sound, {dt, element, {}}};
    return {std::isfinite(u[0] + u[1] + u[2] + u[3] + u[4]) ? not_physical : not_finite,
            {std::numeric_limits<double>::quiet_NaN(), element, {}}};
  }

  bool operator<(const Candidate& other) const {
    const auto key = [](const Candidate& c) {
      return std::tuple(c.health, c.health == sound ? c.estimate.dt : 0, c.estimate.element);
    };
    return key(*this) < key(other);
  }
};

// Pairs a state with the solution point whose metric applies to it.
struct PointState {
  int point;
  HostState state;
};

// Imitates the entropy filter, which takes an unphysical element most of the way to its mean.
void flatten_if_unphysical(const Gas<double>& gas, std::vector<PointState>& states) {
  HostState sum{};
  bool is_physical = true;
  for (const auto& [point, u] : states) {
    sum = sum + u;
    is_physical = is_physical && u.density() > 0 && gas.primitive(u).pressure > 0;
  }
  if (is_physical) return;
  for (auto& [point, u] : states) u = (1 / static_cast<double>(states.size())) * sum;
}

// `prepare(shape, element, states)` may change an element's states, and add others.
template <class Prepare>
StableDt min_stable_dt(const Communicator& world, const Discretisation& discretisation,
                       const Settings& settings, const HostSolution& solution,
                       const Prepare& prepare) {
  const Gas<double> gas{settings.physics.gamma};
  Candidate worst;
  std::mutex mutex;
  const auto search = [&](Shape shape, Index first, Index last) {
    const PartBlock& block = discretisation.part().blocks[shape];
    const double dt_at_unit_rate =
        settings.time.stability_limit / spectral_radius(shape, settings.order);
    const ViscousRate viscous = viscous_rate(settings, shape);
    Candidate own;
    std::vector<PointMetric> metrics;
    std::vector<PointState> states;
    for (auto element = static_cast<int>(first); element < last; ++element) {
      discretisation.metrics(shape, element, metrics);
      states.clear();
      for (int point = 0; point < std::ssize(metrics); ++point)
        states.push_back({point, solution.state(shape, element, point)});
      prepare(shape, element, states);
      for (const auto& [point, u] : states) {
        const Candidate candidate =
            Candidate::of(u, dt_at_unit_rate / point_rate(shape, gas, viscous, u, metrics[point]),
                          block.elements[element].tag);
        if (!(candidate < own)) continue;
        own = candidate;
        own.estimate.position =
            discretisation.geometry(shape).position(block.nodes_of(element), point);
      }
    }
    const std::scoped_lock lock(mutex);
    worst = std::min(worst, own);
  };
  world.collective_try([&] {
    for (const Shape shape : discretisation.shapes()) {
      parallel_for(discretisation.part().blocks[shape].size(), 1024,
                   [&](Index first, Index last) { search(shape, first, last); });
    }
  });
  const std::vector<Candidate> ranks = world.allgather(worst);
  StableDt least = std::min_element(ranks.begin(), ranks.end())->estimate;
  least.dimensions = discretisation.dimensions();
  return least;
}

}  // namespace

// The penalty dissipates as Rusanov's flux would at a speed of 2 tau. The spectral radius of the
// second derivative is fitted as that of the first is.
ViscousRate viscous_rate(const Settings& settings, Shape shape) {
  if (!settings.physics.viscous) return {};
  const auto& [viscosity, ldg, artificial, is_physical] = *settings.physics.viscous;
  const double square = std::pow(settings.order + 1, 2);
  const double bias = std::max(1.0, std::pow(ldg.left_weight - ldg.right_weight, 2));
  const double of_shape =
      shape == Shape::tri ? 0.5 * (settings.order + 4) / (settings.order + 1) : 1;
  const double radius = bias * of_shape * (0.4 * square + 0.6) * square;
  return {true,
          shape == Shape::tri,
          viscosity,
          artificial ? artificial->max_viscosity : 0,
          2 * std::abs(ldg.tau),
          radius / spectral_radius(shape, settings.order)};
}

std::vector<InflowPoint> inflow_points(const Discretisation& discretisation,
                                       const std::vector<BoundaryCondition>& conditions,
                                       Shape shape, int element) {
  const ReferenceElement& reference = discretisation.reference(shape);
  const std::vector<Point>& inner = reference.solution_points;
  std::vector<InflowPoint> points;
  for (int face = 0; face < face_count(shape); ++face) {
    const FaceLink& link = discretisation.link({shape, element, face});
    if (!link.on_boundary() || !conditions[link.boundary].given) continue;
    for (int point = 0; point < reference.face_points(); ++point) {
      const Point at = reference.flux_points[face * reference.face_points() + point];
      const auto nearest = std::min_element(inner.begin(), inner.end(), [&](Point a, Point b) {
        return length(a - at) < length(b - at);
      });
      points.push_back({face, point, static_cast<int>(nearest - inner.begin())});
    }
  }
  return points;
}

StableDt estimate_stable_dt(const Communicator& world, const Discretisation& discretisation,
                            const Settings& settings, const HostSolution& solution,
                            const std::vector<BoundaryCondition>& conditions, double time) {
  const Gas<double> gas{settings.physics.gamma};
  const auto prepare = [&](Shape shape, int element, std::vector<PointState>& states) {
    if (settings.physics.entropy_filter) flatten_if_unphysical(gas, states);
    std::array<std::vector<Point>, max_faces> normals;
    for (const auto [face, flux_point, nearest] :
         inflow_points(discretisation, conditions, shape, element)) {
      const ElementFace side{shape, element, face};
      const BoundaryCondition& condition = conditions[discretisation.link(side).boundary];
      const Point position = discretisation.position(side, flux_point);
      if (normals[face].empty()) normals[face] = discretisation.left_normals(side);
      const Point normal = normals[face][flux_point];
      const std::vector<double> given = condition.given->evaluate({&position, 1}, time);
      states.push_back(
          {nearest, ghost_state(condition.type, gas, states[nearest].state,
                                host_primitive(given.data(), discretisation.dimensions()),
                                (1 / length(normal)) * normal)});
    }
  };
  return min_stable_dt(world, discretisation, settings, solution, prepare);
}

StableDt find_worst_element(const Communicator& world, const Discretisation& discretisation,
                            const Settings& settings, const HostSolution& solution) {
  return min_stable_dt(world, discretisation, settings, solution,
                       [](const auto&... /*element*/) {});
}

}  // namespace squall
