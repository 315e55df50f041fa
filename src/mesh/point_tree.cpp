#include "mesh/point_tree.hpp"

#include <limits>
#include <numeric>
#include <unsupported/Eigen/BVH>

namespace squall {
namespace {

using Volume = Eigen::AlignedBox3d;

Eigen::Vector3d as_vector(Point point) {
  return {point.x, point.y, point.z};
}

// Eigen's searches call these two by the names of their members.
// NOLINTBEGIN(readability-identifier-naming)
struct BoxSearch {
  bool intersectVolume(const Volume& volume) const { return box.intersects(volume); }
  bool intersectObject(int index) const {
    if (box.contains(as_vector(points[index]))) visit(index);
    return false;  // The search goes on.
  }

  std::span<const Point> points;
  Volume box;
  const std::function<void(int)>& visit;
};

struct NearestSearch {
  using Scalar = double;

  double minimumOnVolume(const Volume& volume) const {
    return volume.squaredExteriorDistance(target);
  }
  double minimumOnObject(int index) {
    const double square = (as_vector(points[index]) - target).squaredNorm();
    nearest = std::min(nearest, {square, index});
    return square;
  }

  std::span<const Point> points;
  Eigen::Vector3d target;
  std::pair<double, int> nearest{std::numeric_limits<double>::infinity(), 0};
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

struct PointTree::Hierarchy : Eigen::KdBVH<double, 3, int> {};

PointTree::PointTree(std::span<const Point> points)
    : points_(points), hierarchy_(std::make_unique<Hierarchy>()) {
  std::vector<int> indices(points.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<Volume> boxes;
  boxes.reserve(points.size());
  for (const Point point : points) boxes.emplace_back(as_vector(point));
  hierarchy_->init(indices.begin(), indices.end(), boxes.begin(), boxes.end());
}

PointTree::~PointTree() = default;

void PointTree::each_within(Point low, Point high, const std::function<void(int)>& visit) const {
  BoxSearch search{points_, {as_vector(low), as_vector(high)}, visit};
  Eigen::BVIntersect(*hierarchy_, search);
}

int PointTree::nearest(Point target) const {
  NearestSearch search{points_, as_vector(target)};
  Eigen::BVMinimize(*hierarchy_, search);
  return search.nearest.second;
}

}  // namespace squall
