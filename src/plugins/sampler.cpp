// [soln-plugin-sampler]: the solution at given points.
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "config/literal.hpp"
#include "io/mesh_input.hpp"
#include "partition/locate.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/point_values.hpp"
#include "plugins/support/series.hpp"

namespace squall {
namespace {

// Reads samp-pts, which is a list of points or the name of a set in the mesh's file.
std::vector<Point> read_sample_points(const Section& section, const MeshPart& part) {
  const std::string& mesh_file = part.file;
  const std::string text = section.text("samp-pts");
  if (text.find_first_of("([,") != std::string::npos)
    return section.parse(
        "samp-pts", [&](const std::string& list) { return parse_points(list, part.dimensions()); });
  std::vector<std::string> names;
  if (is_pyfrm(mesh_file)) {
    const PyfrmReader mesh(mesh_file);
    names = mesh.point_set_names();
    if (contains(names, text)) return mesh.point_set(text);
  }
  throw section.error(
      "samp-pts",
      fmt::format("{} has no set of points called '{}'; {}", mesh_file, excerpt(text),
                  names.empty() ? "list them, as [(x, y), ...]" : "it has " + listed(names)));
}

// Records which rank samples each point.
struct Samples {
  std::vector<Point> points;
  std::vector<Location> own;
  std::vector<int> gathered;  // The points' indices are listed rank after rank.
};

Samples distribute(const Section& section, const SimulationView& simulation) {
  const Communicator& world = simulation.job().world();
  const MeshPart& part = simulation.mesh().part;
  Samples samples;
  world.collective_try([&] {
    samples.points = read_sample_points(section, part);
    samples.own = locate_points(part, samples.points);
  });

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
    throw SharedError(
        section.error("samp-pts", fmt::format("the point {} is outside the mesh",
                                              describe(samples.points[point], part.dimensions()))));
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
  Sampler(const Section& section, SimulationView& simulation, const Samples& samples)
      : Series(section, simulation,
               simulation.discretisation().variables() * std::ssize(samples.points)),
        job_(simulation.job()),
        as_primitives_(section.word("format", {"primitive", "conservative"}, {}, "primitive") ==
                       "primitive"),
        has_gradients_(section.boolean("sample-gradients", "false")),
        gathered_(samples.gathered),
        probe_(simulation, plan_probe(simulation.discretisation(), samples.own), as_primitives_,
               has_gradients_),
        values_(job_.device(), capacity() * probe_.size() * probe_.variables()) {
    if (has_gradients_) require_gradients(simulation, section, "sample-gradients");
    const int dimensions = simulation.settings().dimensions;
    const Variables names = (as_primitives_ ? primitive_names : conserved_names)(dimensions);
    open_table(
        section, simulation,
        {has_gradients_ ? with_gradients(dimensions, names) : names, samples.points, dimensions},
        true);
  }

 private:
  void record(SimulationView& simulation, const Moment& moment) override {
    probe_.sample(simulation, {values_.data(), {probe_.size() * probe_.variables(), moment}});
  }

  std::vector<double> collect(int rows) override {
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

  const Job& job_;
  bool as_primitives_;
  bool has_gradients_;
  std::vector<int> gathered_;
  PointValues probe_;
  Buffer<double> values_;  // [row][variable][point]
};

}  // namespace

std::unique_ptr<Observer> make_sampler(const Section& section, SimulationView& simulation) {
  return make_collectively<Sampler>(section, simulation, distribute(section, simulation));
}

}  // namespace squall
