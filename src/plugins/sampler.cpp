// [soln-plugin-sampler]: the solution at given points.
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "config/literal.hpp"
#include "io/mesh_input.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/point_sampler.hpp"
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

class Sampler final : public Series {
 public:
  Sampler(const Section& section, SimulationView& simulation, const Samples& samples)
      : Series(section, simulation,
               simulation.discretisation().variables() * std::ssize(samples.points)),
        as_primitives_(section.word("format", {"primitive", "conservative"}, {}, "primitive") ==
                       "primitive"),
        has_gradients_(section.boolean("sample-gradients", "false")),
        sampler_(simulation, samples, as_primitives_, has_gradients_, capacity()) {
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
    sampler_.record(simulation, moment);
  }

  std::vector<double> collect(int rows) override { return sampler_.collect(rows); }

  bool as_primitives_;
  bool has_gradients_;
  PointSampler sampler_;
};

}  // namespace

std::unique_ptr<Observer> make_sampler(const Section& section, SimulationView& simulation) {
  std::vector<Point> points;
  simulation.job().world().collective_try(
      [&] { points = read_sample_points(section, simulation.mesh().part); });
  const auto refusal = [&](const std::string& problem) {
    return section.error("samp-pts", problem);
  };
  return make_collectively<Sampler>(section, simulation,
                                    distribute_samples(simulation, std::move(points), refusal));
}

}  // namespace squall
