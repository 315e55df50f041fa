#include "partition/ranks.hpp"

#include <metis.h>

#include <algorithm>
#include <numeric>

#include "base/errors.hpp"

namespace squall {
namespace {

// The dual graph in compressed rows. Quadrilaterals come first.
struct Graph {
  std::vector<idx_t> offsets{0};
  std::vector<idx_t> neighbours;
  std::vector<idx_t> weights;
};

Graph dual_graph(const Mesh& mesh, const PerShape<int>& costs) {
  const int first_triangle = mesh.blocks[Shape::quad].size();
  Graph graph;
  for (const ElementBlock& block : mesh.blocks.values) {
    for (const Element& element : block.elements) {
      const auto self = static_cast<idx_t>(graph.weights.size());
      for (const FaceLink& link : element.links) {
        if (link.element == FaceLink::none) continue;
        // A narrow periodic mesh has loops and double edges, which METIS does not allow.
        const idx_t other = link.element + (link.shape == Shape::tri ? first_triangle : 0);
        const auto row = graph.neighbours.begin() + graph.offsets.back();
        if (other != self &&
            std::find(row, graph.neighbours.end(), other) == graph.neighbours.end()) {
          graph.neighbours.push_back(other);
        }
      }
      graph.offsets.push_back(static_cast<idx_t>(graph.neighbours.size()));
      graph.weights.push_back(costs[block.shape]);
    }
  }
  return graph;
}

std::vector<idx_t> metis_parts(Graph graph, int ranks) {
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_UFACTOR] = 5;  // per mille: every rank waits for the largest part

  auto vertices = static_cast<idx_t>(graph.weights.size());
  idx_t constraints = 1;
  idx_t parts = ranks;
  idx_t cut = 0;
  std::vector<idx_t> result(vertices);
  const int status = METIS_PartGraphKway(
      &vertices, &constraints, graph.offsets.data(), graph.neighbours.data(), graph.weights.data(),
      nullptr, nullptr, &parts, nullptr, nullptr, options.data(), &cut, result.data());
  if (status != METIS_OK) throw bad_environment("METIS failed with status {}", status);
  return result;
}

// METIS leaves parts empty on tiny graphs. Each takes an element from the largest.
void fill_empty_parts(std::vector<idx_t>& parts, int ranks) {
  std::vector<int> sizes(ranks);
  for (const idx_t part : parts) ++sizes[part];
  for (int rank = 0; rank < ranks; ++rank) {
    if (sizes[rank] > 0) continue;
    const auto largest = std::max_element(sizes.begin(), sizes.end());
    *std::find(parts.begin(), parts.end(), largest - sizes.begin()) = rank;
    --*largest;
    sizes[rank] = 1;
  }
}

}  // namespace

Owners partition_mesh(const Mesh& mesh, int ranks, const PerShape<int>& costs) {
  if (ranks > mesh.element_count()) {
    throw bad_input("{} has {} elements, too few for {} ranks; use fewer ranks", mesh.file,
                    mesh.element_count(), ranks);
  }
  std::vector<idx_t> parts(mesh.element_count());
  if (ranks > 1) {  // METIS cannot make one part
    parts = metis_parts(dual_graph(mesh, costs), ranks);
    fill_empty_parts(parts, ranks);
  }
  const auto first_triangle = parts.begin() + mesh.blocks[Shape::quad].size();
  Owners owners;
  owners[Shape::quad].assign(parts.begin(), first_triangle);
  owners[Shape::tri].assign(first_triangle, parts.end());
  return owners;
}

}  // namespace squall
