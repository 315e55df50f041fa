#include "run/mesh_transfer.hpp"

#include <numeric>

#include "base/parallel_for.hpp"
#include "mesh/point_tree.hpp"
#include "partition/locate.hpp"

namespace squall {
namespace {

// A target is a solution point of the new mesh, with the old element that gives it its state.
struct Target {
  int point;
  std::optional<Point> reference;  // A point outside the old mesh has none.
};

using TargetsByElement = PerShape<std::vector<std::vector<Target>>>;

// Lists the positions of some reference points in a rank's elements, as [element][point].
void add_positions(const PartBlock& block, const Geometry& geometry, int points,
                   std::vector<Point>& positions) {
  for (int element = 0; element < block.size(); ++element) {
    for (int point = 0; point < points; ++point)
      positions.push_back(geometry.position(block.nodes_of(element), point));
  }
}

// Gives each of the points that are `outside` to the element with the nearest centre.
void assign_to_nearest(const MeshPart& mesh, std::span<const Point> positions,
                       const std::vector<int>& outside, TargetsByElement& targets) {
  std::vector<Point> centres;
  std::vector<std::vector<Target>*> lists;
  for (const Shape shape : all_shapes) {
    for (int element = 0; element < mesh.blocks[shape].size(); ++element) {
      centres.push_back(centre_of(mesh.blocks[shape].nodes_of(element).points));
      lists.push_back(&targets[shape][element]);
    }
  }
  const PointTree tree(centres);
  for (const int point : outside) lists[tree.nearest(positions[point])]->push_back({point, {}});
}

// Gives the state anywhere in the elements of one shape.
class StoredPolynomials {
 public:
  StoredPolynomials(Shape shape, const PartBlock& block, const StoredBlock& stored)
      : block_(block),
        basis_(shape, stored.order, stored.points),
        geometry_(shape, stored.order, block.header.order, stored.points, {}) {}

  HostState at(int element, std::span<const HostState> states, const Target& target,
               Point position) const {
    if (target.reference) {
      const Matrix weights = basis_.values(std::array{*target.reference});
      HostState sum{};
      for (int i = 0; i < weights.columns(); ++i) sum = madd(weights(0, i), states[i], sum);
      if (is_physical(sum)) return sum;
    }
    const auto distance = [&](int point) {
      return length(geometry_.position(block_.nodes_of(element), point) - position);
    };
    int nearest = 0;
    for (int i = 1; i < std::ssize(states); ++i) {
      if (distance(i) < distance(nearest)) nearest = i;
    }
    return states[nearest];
  }

 private:
  const PartBlock& block_;
  NodalBasis basis_;
  Geometry geometry_;
};

// Sets the `states` of the targets in the old elements of one shape, and reads no other element.
void evaluate_targets(Shape shape, const PartBlock& block, const StoredBlock& stored,
                      const std::vector<std::vector<Target>>& targets,
                      std::span<const Point> positions, std::vector<HostState>& states) {
  std::vector<int> elements;
  for (int element = 0; element < block.size(); ++element) {
    if (!targets[element].empty()) elements.push_back(element);
  }
  if (elements.empty()) return;
  const std::vector<HostState> old = stored.read(elements);
  const StoredPolynomials polynomials(shape, block, stored);
  parallel_for(std::ssize(elements), 64, [&](Index first, Index last) {
    for (Index i = first; i < last; ++i) {
      const auto own = std::span(old).subspan(i * stored.points.size(), stored.points.size());
      for (const Target& target : targets[elements[i]])
        states[target.point] = polynomials.at(elements[i], own, target, positions[target.point]);
    }
  });
}

}  // namespace

Index transfer_solution(const MeshPart& from, const PerShape<StoredBlock>& stored,
                        const Discretisation& to, HostSolution& solution) {
  std::vector<Point> positions;
  for (const Shape shape : to.shapes())
    add_positions(to.part().blocks[shape], to.geometry(shape), point_count(shape, to.order()),
                  positions);

  TargetsByElement targets;
  for (const Shape shape : all_shapes) targets[shape].resize(from.blocks[shape].size());
  std::vector<int> outside(positions.size());
  std::iota(outside.begin(), outside.end(), 0);
  constexpr int inside = -1;
  for (const auto& [point, shape, element, reference] : locate_points(from, positions)) {
    targets[shape][element].push_back({point, reference});
    outside[point] = inside;
  }
  std::erase(outside, inside);
  if (!outside.empty()) assign_to_nearest(from, positions, outside, targets);

  std::vector<HostState> states(positions.size());
  for (const Shape shape : all_shapes)
    evaluate_targets(shape, from.blocks[shape], stored[shape], targets[shape], positions, states);

  auto state = states.begin();
  for (const Shape shape : to.shapes()) {
    for (int element = 0; element < to.part().blocks[shape].size(); ++element) {
      for (int point = 0; point < point_count(shape, to.order()); ++point)
        solution.set_state(shape, element, point, *state++);
    }
  }
  return std::ssize(outside);
}

}  // namespace squall
