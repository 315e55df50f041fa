#include "solver/snapshot.hpp"

#include "base/parallel_for.hpp"

namespace squall {

Snapshot::Snapshot(Device& device, const Discretisation& discretisation, Precision precision)
    : discretisation_(discretisation), precision_(precision) {
  for (const Shape shape : discretisation.shapes()) {
    const std::size_t elements = discretisation.part().blocks[shape].size();
    rows_[shape] = {device, elements * row_bytes(shape), Memory::pinned};
  }
}

std::size_t Snapshot::row_bytes(Shape shape) const {
  return static_cast<std::size_t>(discretisation_.element_values(shape)) * value_bytes(precision_);
}

void Snapshot::fill(const FlowField& flow, double gamma, double time) {
  const Gas<double> gas{gamma};
  for (const Shape shape : discretisation_.shapes()) {
    const PartBlock& block = discretisation_.part().blocks[shape];
    const Geometry& geometry = discretisation_.geometry(shape);
    const int points = discretisation_.reference(shape).point_count();
    parallel_for(block.size(), 256, [&](Index first, Index last) {
      std::vector<Point> positions;
      for (auto element = static_cast<int>(first); element < last; ++element) {
        for (int point = 0; point < points; ++point) {
          positions.push_back(geometry.solution_position(block.nodes_of(element), point));
        }
      }
      const std::vector<double> values = flow.evaluate(positions, time);
      for (Index i = 0; i < std::ssize(positions); ++i) {
        const State<double> u = gas.conserved(load_primitive(&values[variable_count * i]));
        for (int variable = 0; variable < variable_count; ++variable) {
          set(shape, ((first + i / points) * variable_count + variable) * points + i % points,
              u[variable]);
        }
      }
    });
  }
}

std::optional<std::string> Snapshot::find_non_finite() const {
  for (const Shape shape : discretisation_.shapes()) {
    const PartBlock& block = discretisation_.part().blocks[shape];
    const int values = discretisation_.element_values(shape);
    for (Index i = 0; i < Index{block.size()} * values; ++i) {
      if (std::isfinite(value(shape, i))) continue;
      const auto element = static_cast<int>(i / values);
      const auto point = static_cast<int>(i % (values / variable_count));
      return fmt::format("element {}, near {}", block.elements[element].tag,
                         describe(discretisation_.geometry(shape).solution_position(
                             block.nodes_of(element), point)));
    }
  }
  return std::nullopt;
}

void Snapshot::set(Shape shape, Index i, double value) {
  if (precision_ == Precision::single) {
    reinterpret_cast<float*>(rows(shape))[i] = static_cast<float>(value);
  } else {
    reinterpret_cast<double*>(rows(shape))[i] = value;
  }
}

double Snapshot::value(Shape shape, Index i) const {
  return precision_ == Precision::single ? reinterpret_cast<const float*>(rows(shape))[i]
                                         : reinterpret_cast<const double*>(rows(shape))[i];
}

}  // namespace squall
