#include "newton/coarse_space.hpp"

#include <Eigen/Core>

namespace squall {
namespace {

// Returns the direction of an element's length, if it is thin.
std::optional<Point> long_direction(const std::vector<PointMetric>& metrics) {
  constexpr double thin_aspect = 30;  // Below this, the larger solve costs more than it saves.
  const auto& [rows, jacobian] = metrics[metrics.size() / 2];
  const Point across = length(rows.x) > length(rows.y) ? rows.x : rows.y;
  if (dot(across, across) < thin_aspect * jacobian) return std::nullopt;
  return Point{-across.y, across.x};
}

}  // namespace

struct CoarseSpace::Tables {
  Tables(const Discretisation& discretisation, const Unknowns& unknowns) {
    std::vector<PointMetric> metrics;
    for (const Shape shape : discretisation.shapes()) {
      const int points = discretisation.reference(shape).point_count();
      const std::vector<double> all_areas =
          discretisation.point_areas(shape, unknowns.elements[shape]);
      const double* next_areas = all_areas.data();
      Eigen::VectorXd distances(points);
      for (const int element : unknowns.elements[shape]) {
        discretisation.metrics(shape, element, metrics);
        const ElementNodes nodes = discretisation.part().blocks[shape].nodes_of(element);
        const std::optional<Point> along = long_direction(metrics);
        for (int i = 0; along && i < points; ++i)
          distances[i] = dot(*along, discretisation.geometry(shape).position(nodes, i));
        const auto areas =
            Eigen::VectorXd::Map(std::exchange(next_areas, next_areas + points), points);
        add_element(areas / areas.sum(), distances, along ? discretisation.order() : 0);
      }
    }
  }

  // The modes are the orthonormal polynomials in the distance, by Stieltjes's procedure. The
  // weights of the first give the true mean, so its equations are conservative.
  void add_element(const Eigen::VectorXd& areas, const Eigen::VectorXd& distances, int degree) {
    first_points.push_back(std::ssize(shapes));
    first_modes.push_back(first_modes.back() + degree + 1);
    std::vector<Eigen::VectorXd> modes{Eigen::VectorXd::Ones(areas.size())};
    while (std::ssize(modes) <= degree) {
      Eigen::VectorXd next = distances.cwiseProduct(modes.back());
      for (const Eigen::VectorXd& mode : modes) next -= areas.dot(mode.cwiseProduct(next)) * mode;
      modes.emplace_back(next / std::sqrt(std::abs(areas.dot(next.cwiseAbs2()))));
    }
    for (const Eigen::VectorXd& mode : modes) {
      for (Index i = 0; i < mode.size(); ++i) {
        shapes.push_back(static_cast<float>(mode[i]));
        weights.push_back(static_cast<float>(areas[i] * mode[i]));
      }
    }
  }

  // Returns the numbers of this rank's modes in the whole mesh, and sets the root's first modes.
  std::vector<int> number_modes(const Communicator& world, const Unknowns& unknowns,
                                std::vector<int>& mesh_first_modes) const {
    const RootRows elements(world, unknowns.mesh_numbers);
    std::vector<int> counts;
    std::adjacent_difference(first_modes.begin() + 1, first_modes.end(),
                             std::back_inserter(counts));
    mesh_first_modes = {0};
    for (const int count : elements.gather(counts))
      mesh_first_modes.push_back(mesh_first_modes.back() + count);
    const std::vector<int> firsts = elements.scatter(mesh_first_modes);
    std::vector<int> numbers;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
      for (int mode = 0; mode < counts[i]; ++mode) numbers.push_back(firsts[i] + mode);
    }
    return numbers;
  }

  std::vector<int> first_modes{0};
  std::vector<Index> first_points;
  std::vector<float> shapes;
  std::vector<float> weights;
};

CoarseSpace::CoarseSpace(const Job& job, const Discretisation& discretisation,
                         const Unknowns& unknowns)
    : CoarseSpace(job, unknowns, Tables(discretisation, unknowns)) {}

CoarseSpace::CoarseSpace(const Job& job, const Unknowns& unknowns, const Tables& tables)
    : batches_(unknowns.all),
      rows_(job.world(), tables.number_modes(job.world(), unknowns, mesh_first_modes_)),
      own_modes_(tables.first_modes.back()),
      first_modes_(job.device(), tables.first_modes),
      first_points_(job.device(), tables.first_points),
      shapes_(job.device(), tables.shapes),
      weights_(job.device(), tables.weights),
      amplitudes_(job.device(), own_modes_),
      restrict_(job.device()),
      prolong_(job.device()) {}

CoarseModes CoarseSpace::view() const {
  return {first_modes_.data(), first_points_.data(), shapes_.data(), weights_.data(),
          amplitudes_.data()};
}

Amplitudes CoarseSpace::restrict(const float* vector) const {
  for (const Batch& batch : batches_.values)
    restrict_({batch, view(), vector}, Index{plane_variables} * batch.count);
  return rows_.gather(amplitudes_.download(own_modes_));
}

void CoarseSpace::prolong(const Amplitudes& amplitudes, float* vector) const {
  amplitudes_.upload(rows_.scatter(amplitudes));
  for (const Batch& batch : batches_.values)
    prolong_({batch, view(), vector}, Index{plane_variables} * batch.count);
}

}  // namespace squall
