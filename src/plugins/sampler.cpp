// [soln-plugin-sampler]: the solution at given points.
#include "config/literal.hpp"
#include "partition/locate.hpp"
#include "plugins/series.hpp"
#include "solver/probe.hpp"

namespace squall {
namespace {

// Which rank samples each point.
struct Samples {
  std::vector<Point> points;
  std::vector<Location> own;
  std::vector<int> gathered;  // the points, as the ranks' own lists follow one another
};

Samples share_out(const Section& section, const Simulation& simulation) {
  const Communicator& world = simulation.job().world();
  const MeshPart& part = simulation.mesh().part;
  Samples samples;
  world.together([&] {
    samples.points = section.parse("samp-pts", parse_points);
    samples.own = locate_points(part, samples.points);
  });

  using Claim = std::array<int, 3>;  // point, shape and element of the mesh
  const auto claim_of = [&](const Location& at) {
    return Claim{at.point, static_cast<int>(at.shape),
                 part.blocks[at.shape].elements[at.element].mesh_index};
  };
  std::vector<Claim> own(samples.own.size());
  std::transform(samples.own.begin(), samples.own.end(), own.begin(), claim_of);
  const std::vector<Claim> claims = world.joined<Claim>(own);

  std::vector<std::optional<Claim>> first(samples.points.size());
  for (const Claim& claim : claims)
    first[claim[0]] = std::min(claim, first[claim[0]].value_or(claim));
  for (std::size_t point = 0; point < first.size(); ++point) {
    if (first[point]) continue;
    throw SharedError(section.error("samp-pts", fmt::format("the point {} is outside the mesh",
                                                            describe(samples.points[point]))));
  }
  std::erase_if(samples.own, [&](const Location& at) { return first[at.point] != claim_of(at); });
  for (const Claim& claim : claims) {
    if (first[claim[0]] == claim) samples.gathered.push_back(claim[0]);
  }
  return samples;
}

ProbePlan plan_probe(const Discretisation& discretisation, const std::vector<Location>& locations) {
  ProbePlan plan;
  for (const Location& at : locations) {
    const Matrix row = discretisation.reference(at.shape).basis.values(std::array{at.reference});
    plan.add_point(at.shape, at.element, plan.add_rows(row).front());
  }
  return plan;
}

class Sampler final : public Series {
 public:
  Sampler(const Section& section, Simulation& simulation, const Samples& samples)
      : Series(section, simulation, variable_count * std::ssize(samples.points)),
        job_(simulation.job()),
        as_primitives_(section.word("format", {"primitive", "conservative"}, {}, "primitive") == 0),
        gathered_(samples.gathered),
        probe_(job_.device(), plan_probe(simulation.discretisation(), samples.own)),
        values_(job_.device(), capacity() * variable_count * probe_.size()),
        sample_(job_.device()) {
    if (section.boolean("sample-gradients", "false")) section.refuse("sample-gradients");
    open_table(section, simulation,
               {as_primitives_ ? primitive_names : conserved_names, samples.points}, true);
  }

 private:
  void record(Simulation& simulation, int row) override {
    sample_({probe_.view(simulation.stepper().solution()),
             {simulation.settings().gamma},
             as_primitives_,
             probe_.size(),
             values_.data() + row * variable_count * probe_.size()},
            probe_.size());
  }

  std::vector<double> collect(int rows) override {
    const Index count = probe_.size();
    const Index series = rows * variable_count;
    const std::vector<double> own = values_.download(series * count);
    std::vector<double> by_point(own.size());
    for (Index i = 0; i < std::ssize(own); ++i) by_point[i % count * series + i / count] = own[i];

    const std::vector<double> all = job_.world().joined<double>(by_point);
    std::vector<double> table(all.size());
    for (Index i = 0; i < std::ssize(all); ++i) {
      const Index row = i % series / variable_count;
      table[(row * std::ssize(gathered_) + gathered_[i / series]) * variable_count +
            i % variable_count] = all[i];
    }
    return table;
  }

  const Job& job_;
  bool as_primitives_;
  std::vector<int> gathered_;
  Probe probe_;
  Buffer<double> values_;  // [row][variable][point]
  Pointwise<SampleStates> sample_;
};

}  // namespace

std::unique_ptr<Observer> make_sampler(const Section& section, Simulation& simulation) {
  return make_together<Sampler>(section, simulation, share_out(section, simulation));
}

}  // namespace squall
