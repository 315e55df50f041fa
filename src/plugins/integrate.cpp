// [soln-plugin-integrate]: integrals and norms of expressions over the domain.
#include "analysis/norms.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/expression_field.hpp"
#include "plugins/support/region.hpp"
#include "plugins/support/series.hpp"
#include "settings/quadrature_settings.hpp"

namespace squall {
namespace {

Rule solution_point_rule(const ReferenceElement& element) {
  if (!element.listed_weights.empty()) return {element.solution_points, element.listed_weights};
  const std::optional<Rule> tabulated =
      element.has_listed_points ? std::nullopt
                                : choose_rule(element.shape, {.family = element.quadrature_family,
                                                              .points = element.point_count()});
  return tabulated.value_or(Rule{element.solution_points, element.basis.integrals()});
}

// Collects the quadrature points that lie in the region, with their weights.
struct Quadrature {
  Quadrature(const Section& section, const SimulationView& simulation) {
    const bool is_whole = section.text("region", "*") == "*";
    const RegionShape region_shape =
        is_whole ? RegionShape() : read_region_shape(section, simulation.mesh().part);
    const Discretisation& discretisation = simulation.discretisation();
    for (const Shape shape : discretisation.shapes()) {
      const ReferenceElement& reference = discretisation.reference(shape);
      const std::optional<Rule> given = read_rule(section, shape, reference.quadrature_family);
      const Rule rule = given ? *given : solution_point_rule(reference);
      const std::vector<int> rows = points.probe.add_rows(reference.basis.values(rule.points));
      const Geometry geometry = discretisation.geometry_at(shape, rule.points);
      std::vector<PointMetric> metrics;
      for (const int element : simulation.flow().layout()[shape].elements()) {
        const ElementNodes nodes = discretisation.part().blocks[shape].nodes_of(element);
        geometry.metrics(nodes, metrics);
        for (int i = 0; i < std::ssize(rows); ++i) {
          const Point position = geometry.position(nodes, i);
          if (region_shape && !region_shape(position)) continue;
          points.probe.add_point(shape, element, given ? rows[i] : ProbePlan::at_solution_point(i));
          points.positions.push_back(position);
          weights.push_back(rule.weights[i] * metrics[i].jacobian);
        }
      }
    }
  }

  ExpressionField::Points points;
  std::vector<double> weights;
};

class Integrate final : public Series {
 public:
  Integrate(const Section& section, SimulationView& simulation,
            const std::vector<std::string>& keys, const Quadrature& quadrature, Index all_points)
      : Series(section, simulation, all_points * std::ssize(keys)),
        columns_(static_cast<int>(keys.size())),
        field_(simulation, section, keys, quadrature.points),
        weights_(simulation.job().device(), quadrature.weights),
        norms_(simulation.job(), read_norm(section, {}), capacity() * columns_, field_.size()),
        weigh_(simulation.job().device()) {
    open_table(section, simulation, {keys}, false);
  }

 private:
  void record(SimulationView& simulation, const Moment& moment) override {
    const RowPointer terms = norms_.row(moment, columns_);
    field_.evaluate(simulation, moment.instant(), terms);
    weigh_({norms_.norm(), weights_.data(), field_.size(), terms}, columns_ * field_.size());
  }

  std::vector<double> collect(int rows) override { return norms_.collect(rows * columns_); }

  int columns_;
  ExpressionField field_;
  Buffer<double> weights_;
  Norms norms_;
  Pointwise<WeighTerms> weigh_;
};

}  // namespace

std::unique_ptr<Observer> make_integrate(const Section& section, SimulationView& simulation) {
  const Communicator& world = simulation.job().world();
  const std::vector<std::string> keys = section.keys("int-");
  if (keys.empty())
    throw SharedError(
        section.error("", "there is nothing to integrate; add a key such as int-mass = rho"));

  std::optional<Quadrature> quadrature;
  world.collective_try([&] { quadrature.emplace(section, simulation); });
  const auto all_points = world.sum<Index>(std::ssize(quadrature->weights));
  if (all_points == 0) throw SharedError(section.error("region", "holds no point of the mesh"));
  return make_collectively<Integrate>(section, simulation, keys, *quadrature, all_points);
}

}  // namespace squall
