#include "mesh/assemble.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/digest.hpp"
#include "mesh/connectivity.hpp"
#include "mesh/geometry.hpp"
#include "mesh/overlap.hpp"

namespace squall {
namespace {

// Returns a multiple of an element's area or volume, which is negative if it is left-handed.
double signed_size(const ElementBlock& block, int element, const std::vector<Point>& nodes,
                   const std::vector<int>& outline) {
  const std::span<const int> own = block.nodes_of(element);
  if (block.shape == Shape::hex) {
    std::array<Point, 8> corners;
    for (int k = 0; k < 8; ++k) corners[k] = nodes[block.corner(element, k)];
    const Tensor<double, 3> along = trilinear_map(corners).derivatives(Point());
    return dot(along.x, cross(along.y, along.z));
  }
  const auto from_origin = [&](std::size_t k) { return nodes[own[outline[k]]] - nodes[own[0]]; };
  double area = 0;
  for (std::size_t k = 2; k < outline.size(); ++k)
    area += cross(from_origin(k - 1), from_origin(k)).z;
  return area;
}

// Exchanges xi and eta in each left-handed element.
int make_right_handed(ElementBlock& block, const std::vector<Point>& nodes) {
  const std::vector<int> outline = lattice_outline(block.shape, block.order);
  int turned = 0;
  for (int element = 0; element < block.size(); ++element) {
    if (signed_size(block, element, nodes, outline) >= 0) continue;
    ++turned;
    int* own = &block.nodes[element * block.nodes_of(element).size()];
    for (int k = 0; k <= (block.shape == Shape::hex ? block.order : 0); ++k) {
      for (int j = 0; j <= block.order; ++j) {
        for (int i = 0; i < j && (is_tensor_product(block.shape) || i + j <= block.order); ++i) {
          std::swap(own[lattice_index(block.shape, block.order, i, j, k)],
                    own[lattice_index(block.shape, block.order, j, i, k)]);
        }
      }
    }
  }
  return turned;
}

// Returns the image of a reference point under the straight map through an element's corners. The
// order of these sums is part of a mesh's UUID.
Point straight_position(const ElementBlock& block, int element, const std::vector<Point>& nodes,
                        Point reference) {
  const auto corner = [&](int k) { return nodes[block.corner(element, k)]; };
  const auto [a, b, c] = 0.5 * (Point(1, 1, 1) + reference);
  if (!is_tensor_product(block.shape))
    return (1 - a - b) * corner(0) + a * corner(1) + b * corner(2);
  const auto bilinear = [&, a = a, b = b](int first) {
    return (1 - b) * ((1 - a) * corner(first) + a * corner(first + 1)) +
           b * ((1 - a) * corner(first + 3) + a * corner(first + 2));
  };
  return block.shape == Shape::hex ? (1 - c) * bilinear(0) + c * bilinear(4) : bilinear(0);
}

bool is_curved(const ElementBlock& block, int element, const std::vector<Point>& nodes,
               const std::vector<Point>& lattice, double tolerance) {
  const std::span<const int> own = block.nodes_of(element);
  Box extent;
  Box astray;
  for (std::size_t k = 0; k < own.size(); ++k) {
    extent.add(nodes[own[k]]);
    astray.add(nodes[own[k]] - straight_position(block, element, nodes, lattice[k]));
  }
  const Point allowed = tolerance * (extent.high - extent.low);
  for (int axis = 0; axis < dimensions_of(block.shape); ++axis) {
    if (std::max(astray.high[axis], -astray.low[axis]) >= allowed[axis]) return true;
  }
  return false;
}

// Marks the curved elements, then moves the others' nodes, shared or not, on to their straight map.
void straighten(ElementBlock& block, std::vector<Point>& nodes, double tolerance) {
  if (block.order == 1) return;
  const std::vector<Point> lattice = lattice_points(block.shape, block.order);
  for (int element = 0; element < block.size(); ++element) {
    block.elements[element].curved = is_curved(block, element, nodes, lattice, tolerance);
  }
  for (int element = 0; element < block.size(); ++element) {
    if (block.elements[element].curved) continue;
    for (std::size_t k = 0; k < lattice.size(); ++k) {
      nodes[block.nodes_of(element)[k]] = straight_position(block, element, nodes, lattice[k]);
    }
  }
}

std::string content_uuid(const Mesh& mesh) {
  std::string parts = digest(coordinates(mesh.nodes, mesh.dimensions()));
  for (const ElementBlock& block : mesh.blocks.values) {
    if (dimensions_of(block.shape) == mesh.dimensions()) parts += digest(block.nodes);
  }
  const std::string hex = digest(parts);
  return fmt::format("{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 4),
                     hex.substr(16, 4), hex.substr(20));
}

}  // namespace

int assemble_mesh(Mesh& mesh, const MeshSides& sides, const MeshOptions& options) {
  int turned = 0;
  for (const Shape shape : {Shape::tri, Shape::quad, Shape::hex}) {  // This is PyFR's order.
    turned += make_right_handed(mesh.blocks[shape], mesh.nodes);
    straighten(mesh.blocks[shape], mesh.nodes, options.straightness);
  }
  link_faces(mesh, sides, options);
  require_no_overlap(mesh);
  mesh.uuid = content_uuid(mesh);
  return turned;
}

}  // namespace squall
