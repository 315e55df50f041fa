#include "discretisation/host_solution.hpp"

#include "base/parallel_for.hpp"

namespace squall {

HostSolution::HostSolution(Device& device, const Discretisation& discretisation,
                           Precision precision, const std::optional<ElementLists>& subset)
    : device_(device), discretisation_(discretisation), precision_(precision), export_(device) {
  for (const Shape shape : discretisation.shapes()) {
    if (subset) subset_[shape] = {device, (*subset)[shape]};
    const Index elements =
        subset ? std::ssize((*subset)[shape]) : discretisation.part().blocks[shape].size();
    sizes_[shape] = elements * discretisation.element_values(shape);
    rows_[shape] =
        Buffer<std::byte>(device, sizes_[shape] * value_bytes(precision), Memory::pinned);
  }
}

void HostSolution::read(const SolutionViews& solution) {
  for (const Shape shape : all_shapes)
    export_({solution[shape], subset_[shape].data(), rows(shape)}, sizes_[shape]);
  device_.synchronize(Queue::main);
}

void HostSolution::write(const WritableViews& solution) const {
  for (const Shape shape : all_shapes) import_({solution[shape], rows(shape)}, sizes_[shape]);
  device_.synchronize(Queue::main);
}

void HostSolution::fill(Shape shape, const FlowExpressions& flow, const std::optional<Rule>& rule,
                        double gamma, double time) {
  const Gas<double> gas{gamma};
  const PartBlock& block = discretisation_.part().blocks[shape];
  const ReferenceElement& reference = discretisation_.reference(shape);
  const std::vector<Point>& samples = rule ? rule->points : reference.solution_points;
  const Geometry geometry = discretisation_.geometry_at(shape, samples);
  const Matrix projection = rule ? reference.basis.projection(samples, rule->weights) : Matrix();
  const int points = reference.point_count();

  parallel_for(block.size(), 256, [&](Index first, Index last) {
    std::vector<Point> positions;
    for (auto element = static_cast<int>(first); element < last; ++element) {
      for (int i = 0; i < std::ssize(samples); ++i)
        positions.push_back(geometry.position(block.nodes_of(element), i));
    }
    const std::vector<double> values = flow.evaluate(positions, time);
    std::vector<HostState> states(positions.size());
    for (std::size_t i = 0; i < states.size(); ++i)
      states[i] = gas.conserved(
          host_primitive(&values[discretisation_.variables() * i], discretisation_.dimensions()));

    for (Index i = 0; i < (last - first) * points; ++i) {
      const auto point = static_cast<int>(i % points);
      HostState u = rule ? HostState{} : states[i];
      for (int k = 0; k < projection.columns(); ++k)
        u = madd(projection(point, k), states[i / points * projection.columns() + k], u);
      set_state(shape, first + i / points, point, u);
    }
  });
}

HostState HostSolution::state(Shape shape, Index row, int point) const {
  const int points = point_count(shape, discretisation_.order());
  return host_state(discretisation_.dimensions(), [&](int variable) {
    return value(shape, (row * discretisation_.variables() + variable) * points + point);
  });
}

void HostSolution::set_state(Shape shape, Index row, int point, const HostState& u) {
  const int points = point_count(shape, discretisation_.order());
  const int variables = discretisation_.variables();
  for (int i = 0; i < variables; ++i)
    set(shape, (row * variables + i) * points + point, i + 1 < variables ? u[i] : u.energy());
}

void HostSolution::set(Shape shape, Index i, double value) {
  store_real(rows(shape), i, precision_ == Precision::single, value);
}

std::vector<double> HostSolution::values(Shape shape) const {
  std::vector<double> all(sizes_[shape]);
  for (Index i = 0; i < sizes_[shape]; ++i) all[i] = value(shape, i);
  return all;
}

double HostSolution::value(Shape shape, Index i) const {
  return load_real(rows(shape), i, precision_ == Precision::single);
}

}  // namespace squall
