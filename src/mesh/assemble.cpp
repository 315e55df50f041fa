#include "mesh/assemble.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/digest.hpp"
#include "mesh/connectivity.hpp"
#include "mesh/overlap.hpp"

namespace squall {
namespace {

// Exchanges xi and eta in each clockwise element.
int turn_anticlockwise(ElementBlock& block, const std::vector<Point>& nodes) {
  const std::vector<int> edge = lattice_outline(block.shape, block.order);
  int turned = 0;
  for (int element = 0; element < block.size(); ++element) {
    int* own = &block.nodes[element * block.nodes_of(element).size()];
    const auto from_origin = [&](std::size_t k) { return nodes[own[edge[k]]] - nodes[own[0]]; };
    double area = 0;
    for (std::size_t k = 2; k < edge.size(); ++k) area += cross(from_origin(k - 1), from_origin(k));
    if (area >= 0) continue;

    ++turned;
    for (int j = 0; j <= block.order; ++j) {
      for (int i = 0; i < j && (is_tensor_product(block.shape) || i + j <= block.order); ++i) {
        std::swap(own[lattice_index(block.shape, block.order, i, j)],
                  own[lattice_index(block.shape, block.order, j, i)]);
      }
    }
  }
  return turned;
}

// Returns the image of a reference point under the (bi)linear map through an element's corners.
Point straight_position(const ElementBlock& block, int element, const std::vector<Point>& nodes,
                        Point reference) {
  const auto corner = [&](int k) { return nodes[block.corner(element, k)]; };
  const double a = 0.5 * (1 + reference.x);
  const double b = 0.5 * (1 + reference.y);
  if (!is_tensor_product(block.shape))
    return (1 - a - b) * corner(0) + a * corner(1) + b * corner(2);
  return (1 - b) * ((1 - a) * corner(0) + a * corner(1)) +
         b * ((1 - a) * corner(3) + a * corner(2));
}

bool is_curved(const ElementBlock& block, int element, const std::vector<Point>& nodes,
               const std::vector<Point>& lattice, double tolerance) {
  const std::span<const int> own = block.nodes_of(element);
  Point low = nodes[own[0]];
  Point high = low;
  Point astray{0, 0};
  for (std::size_t k = 0; k < own.size(); ++k) {
    const Point node = nodes[own[k]];
    const Point offset = node - straight_position(block, element, nodes, lattice[k]);
    low = {std::min(low.x, node.x), std::min(low.y, node.y)};
    high = {std::max(high.x, node.x), std::max(high.y, node.y)};
    astray = {std::max(astray.x, std::abs(offset.x)), std::max(astray.y, std::abs(offset.y))};
  }
  const Point allowed = tolerance * (high - low);
  return astray.x >= allowed.x || astray.y >= allowed.y;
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
  const std::string hex = digest(digest(mesh.nodes) + digest(mesh.blocks[Shape::quad].nodes) +
                                 digest(mesh.blocks[Shape::tri].nodes));
  return fmt::format("{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 4),
                     hex.substr(16, 4), hex.substr(20));
}

}  // namespace

int assemble_mesh(Mesh& mesh, const MeshEdges& edges, const MeshOptions& options) {
  int turned = 0;
  for (const Shape shape : {Shape::tri, Shape::quad}) {  // PyFR straightens in this order.
    turned += turn_anticlockwise(mesh.blocks[shape], mesh.nodes);
    straighten(mesh.blocks[shape], mesh.nodes, options.straightness);
  }
  link_faces(mesh, edges, options);
  require_no_overlap(mesh);
  mesh.uuid = content_uuid(mesh);
  return turned;
}

}  // namespace squall
