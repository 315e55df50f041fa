#include "rhs/boundary_data.hpp"

#include <numeric>

namespace squall {

namespace {

// Returns the constant of the trace inequality, over the length of the face's normal. For a
// polynomial, the integral of the square over a face is at most that constant times the one over
// the element (Warburton and Hesthaven, Comput. Methods Appl. Mech. Eng. 192 (2003), 2765-2773).
double trace_factor(const Discretisation& discretisation, const ElementFace& face) {
  const std::vector<double> areas = discretisation.point_areas(face.shape, {face.element});
  const int n = discretisation.order() + 1;
  const double of_shape = is_tensor_product(face.shape) ? n * n : n * (n + 1) / 2.0;
  const double reference_face = discretisation.dimensions() == 3 ? 4 : 2;
  return of_shape * reference_face / std::accumulate(areas.begin(), areas.end(), 0.0);
}

}  // namespace

template <class T>
BoundaryData<T>::BoundaryData(const Job& job, const Discretisation& discretisation,
                              const PatchLayout& layout,
                              const std::vector<BoundaryCondition>& conditions, double start_time)
    : faces_(static_cast<int>(layout.boundary_faces.size())),
      variables_(discretisation.variables()),
      positions_(conditions.size()) {
  Device& device = job.device();
  std::vector<BoundaryPoint<T>> points;
  for (const ElementFace& face : layout.boundary_faces) {
    const int boundary = discretisation.link(face).boundary;
    const BoundaryType type = conditions[boundary].type;
    const double factor = type == BoundaryType::slip_wall ? trace_factor(discretisation, face) : 0;
    const std::vector<Point> normals = discretisation.left_normals(face);
    for (int point = 0; point < discretisation.face_points(); ++point) {
      const Point normal = normals[point];
      points.push_back({vec_cast<T, 3>((1 / length(normal)) * normal),
                        static_cast<T>(factor * length(normal)), type});
      positions_[boundary].push_back(discretisation.position(face, point));
    }
  }

  for (int boundary = 0; boundary < std::ssize(conditions); ++boundary) {
    const auto& [type, given, mass_flow] = conditions[boundary];
    first_points_.push_back(first_points_.back() + std::ssize(positions_[boundary]));
    if (mass_flow) mass_flow_bcs_.emplace_back(job, discretisation, boundary, *mass_flow);
    if (mass_flow || (given && !given->is_steady())) is_steady_ = false;
    if (!given || given->is_steady() || positions_[boundary].empty()) continue;
    unsteady_.push_back({boundary,
                         device.build(given->program(), precision_of<T>),
                         {device, positions_[boundary]},
                         {device, given->program().constants()}});
  }
  points_ = {device, points};
  values_ = {device, variables_ * points.size()};
  retune(conditions, start_time);
  if (!mass_flow_bcs_.empty()) set_pressure_.emplace(device);
}

template <class T>
void BoundaryData<T>::retune(const std::vector<BoundaryCondition>& conditions, double time) {
  std::vector<T> values(variables_ * first_points_.back());
  for (int boundary = 0; boundary < std::ssize(conditions); ++boundary) {
    if (const auto& given = conditions[boundary].given)
      std::ranges::copy(given->evaluate(positions_[boundary], time),
                        values.begin() + variables_ * first_points_[boundary]);
  }
  values_.upload(values);
  for (const Unsteady& unsteady : unsteady_)
    unsteady.constants.upload(conditions[unsteady.boundary].given.value().program().constants());
}

template <class T>
void BoundaryData<T>::update(Instant instant) const {
  for (const auto& [boundary, kernel, positions, constants] : unsteady_) {
    const FieldArguments field{positions.data(), instant, nullptr, 0, 1, values_of(boundary), 1, {},
                               constants.data()};
    kernel->launch(Queue::main, &field, points_of(boundary));
  }
  for (const MassFlowBc& bc : mass_flow_bcs_) {
    (*set_pressure_)({values_of(bc.boundary()), variables_, bc.search_on_device(), instant},
                     points_of(bc.boundary()));
  }
}

template class BoundaryData<float>;
template class BoundaryData<double>;

}  // namespace squall
