#include "solver/boundary_data.hpp"

namespace squall {

template <class T>
BoundaryData<T>::BoundaryData(Device& device, const Discretisation& discretisation,
                              const Layout& layout,
                              const std::vector<BoundaryCondition>& conditions, double start_time)
    : faces_(static_cast<int>(layout.boundary_faces.size())) {
  std::vector<BoundaryPoint<T>> points;
  std::vector<std::vector<Point>> positions(conditions.size());
  for (const ElementFace& face : layout.boundary_faces) {
    const int boundary = discretisation.link(face).boundary;
    for (int point = 0; point < discretisation.face_points(); ++point) {
      const Point normal = discretisation.left_normal(face, point);
      points.push_back({vec2_cast<T>((1 / length(normal)) * normal), conditions[boundary].type});
      positions[boundary].push_back(discretisation.position(face, point));
    }
  }

  std::vector<T> values(variable_count * points.size());
  Index first = 0;
  for (std::size_t boundary = 0; boundary < conditions.size(); ++boundary) {
    const std::optional<FlowField>& given = conditions[boundary].given;
    const Index count = std::ssize(positions[boundary]);
    if (given && count > 0) {
      const std::vector<double> flow = given->evaluate(positions[boundary], start_time);
      std::copy(flow.begin(), flow.end(), values.begin() + variable_count * first);
      if (!given->is_steady()) {
        unsteady_.push_back({device.build(given->program(), precision_of<T>),
                             {device, positions[boundary]},
                             first,
                             count});
      }
    }
    first += count;
  }
  points_ = {device, points};
  values_ = {device, values};
}

template <class T>
void BoundaryData<T>::update(const Clock* clock, double fraction) const {
  for (const auto& [kernel, positions, first_point, points] : unsteady_) {
    const FieldArguments field{positions.data(), clock, fraction,
                               values_.data() + variable_count * first_point};
    kernel->launch(Queue::main, &field, points);
  }
}

template class BoundaryData<float>;
template class BoundaryData<double>;

}  // namespace squall
