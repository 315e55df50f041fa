#include "plugins/support/point_sampler.hpp"

namespace squall {
namespace {

ProbePlan plan_probe(const Discretisation& discretisation, const std::vector<Location>& locations) {
  ProbePlan plan;
  for (const Location& at : locations) {
    const Matrix row = discretisation.reference(at.shape).basis.values(std::array{at.reference});
    plan.add_point(at.shape, at.element, plan.add_rows(row).front());
  }
  return plan;
}

}  // namespace

Samples distribute_samples(const SimulationView& simulation, std::vector<Point> points,
                           const std::function<Error(const std::string&)>& refusal) {
  const Communicator& world = simulation.job().world();
  const MeshPart& part = simulation.mesh().part;
  Samples samples{std::move(points), {}, {}};
  world.collective_try([&] { samples.own = locate_points(part, samples.points); });

  using Claim = std::array<int, 3>;  // [point, shape, element of the mesh]
  const auto claim_of = [&](const Location& at) {
    return Claim{at.point, static_cast<int>(at.shape),
                 part.blocks[at.shape].elements[at.element].mesh_index};
  };
  std::vector<Claim> own(samples.own.size());
  std::transform(samples.own.begin(), samples.own.end(), own.begin(), claim_of);
  const std::vector<Claim> claims = world.allgatherv<Claim>(own);

  std::vector<std::optional<Claim>> first(samples.points.size());
  for (const Claim& claim : claims)
    first[claim[0]] = std::min(claim, first[claim[0]].value_or(claim));
  for (std::size_t point = 0; point < first.size(); ++point) {
    if (first[point]) continue;
    throw SharedError(refusal(fmt::format("the point {} is outside the mesh",
                                          describe(samples.points[point], part.dimensions()))));
  }
  std::erase_if(samples.own, [&](const Location& at) { return first[at.point] != claim_of(at); });
  for (const Claim& claim : claims) {
    if (first[claim[0]] == claim) samples.gathered.push_back(claim[0]);
  }
  return samples;
}

PointSampler::PointSampler(const SimulationView& simulation, const Samples& samples,
                           bool as_primitives, bool has_gradients, int rows)
    : job_(simulation.job()),
      gathered_(samples.gathered),
      probe_(simulation, plan_probe(simulation.discretisation(), samples.own), as_primitives,
             has_gradients),
      values_(job_.device(), rows * probe_.size() * probe_.variables()) {}

void PointSampler::record(SimulationView& simulation, const Moment& moment) const {
  probe_.sample(simulation, {values_.data(), {probe_.size() * probe_.variables(), moment}});
}

std::vector<double> PointSampler::collect(int rows) const {
  const Index count = probe_.size();
  const Index variables = probe_.variables();
  const Index series = rows * variables;
  const std::vector<double> own = values_.download(series * count);
  std::vector<double> by_point(own.size());
  for (Index i = 0; i < std::ssize(own); ++i) by_point[i % count * series + i / count] = own[i];

  const std::vector<double> all = job_.world().allgatherv<double>(by_point);
  std::vector<double> table(all.size());
  for (Index i = 0; i < std::ssize(all); ++i) {
    const Index row = i % series / variables;
    table[(row * std::ssize(gathered_) + gathered_[i / series]) * variables + i % variables] =
        all[i];
  }
  return table;
}

}  // namespace squall
