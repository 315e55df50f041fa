#include "partition/ranks.hpp"

#include <metis.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

// Elements are numbered shape after shape.
int number_in_mesh(const Mesh& mesh, const FaceLink& link) {
  int number = link.element;
  for (const ElementBlock& block : mesh.blocks.values)
    number += block.shape < link.shape ? block.size() : 0;
  return number;
}

std::pair<Shape, const Element&> element_at(const Mesh& mesh, int number) {
  const ElementBlock* block = mesh.blocks.values.data();
  for (; number >= block->size(); ++block) number -= block->size();
  return {block->shape, block->elements[number]};
}

// METIS sums the weights in idx_t, which often has 32 bits, and does not notice an overflow.
PerShape<int> summable_costs(const Mesh& mesh, const PerShape<int>& costs) {
  constexpr double max_total = 1 << 30;
  const double total = sum_over(per_shape(
      [&](Shape shape) { return static_cast<double>(costs[shape]) * mesh.blocks[shape].size(); }));
  const double scale = std::min(1.0, max_total / total);
  return per_shape(
      [&](Shape shape) { return std::max(1, static_cast<int>(std::round(scale * costs[shape]))); });
}

// This is the dual graph in CSR form. A vertex is an element, or several that must stay together.
struct Graph {
  Graph(const Mesh& mesh, const PartitionRequest& request)
      : constraints(request.balances_each_shape && mesh.blocks[Shape::quad].size() > 0 &&
                            mesh.blocks[Shape::tri].size() > 0
                        ? 2
                        : 1),
        vertex_of(mesh.element_count(), -1) {
    std::vector<int> by_vertex;
    for (int first = 0; first < mesh.element_count(); ++first) {
      if (vertex_of[first] >= 0) continue;
      by_vertex.push_back(first);
      vertex_of[first] = vertices;
      for (std::size_t i = by_vertex.size() - 1;
           request.keeps_periodic_pairs && i < by_vertex.size(); ++i) {
        for (const FaceLink& link : element_at(mesh, by_vertex[i]).second.links) {
          if (!link.periodic || vertex_of[number_in_mesh(mesh, link)] >= 0) continue;
          vertex_of[by_vertex.emplace_back(number_in_mesh(mesh, link))] = vertices;
        }
      }
      ++vertices;
    }

    const PerShape<int> costs = summable_costs(mesh, request.costs);
    offsets.resize(vertices + 1);
    weights.resize(static_cast<std::size_t>(vertices) * constraints);
    std::vector<idx_t> last_seen_from(vertices, -1);
    for (const int number : by_vertex) {
      const idx_t self = vertex_of[number];
      const auto [shape, element] = element_at(mesh, number);
      weights[self * constraints + static_cast<int>(shape) % constraints] += costs[shape];
      for (const FaceLink& link : element.links) {
        if (link.element == FaceLink::none) continue;
        // A narrow periodic mesh has loops and double edges, which METIS does not allow.
        const idx_t other = vertex_of[number_in_mesh(mesh, link)];
        if (other != self && std::exchange(last_seen_from[other], self) != self)
          neighbours.push_back(other);
      }
      offsets[self + 1] = static_cast<idx_t>(neighbours.size());
    }
  }

  idx_t constraints;
  idx_t vertices = 0;
  std::vector<idx_t> vertex_of;  // [element]
  std::vector<idx_t> offsets;
  std::vector<idx_t> neighbours;
  std::vector<idx_t> weights;
};

std::array<idx_t, METIS_NOPTIONS> metis_options(const std::map<std::string, int>& given) {
  struct Option {
    int index, minimum, maximum;
  };
  const std::map<std::string, Option> known{
      {"minconn", {METIS_OPTION_MINCONN, 0, 1}},
      {"ncuts", {METIS_OPTION_NCUTS, 1, 1000}},
      {"niter", {METIS_OPTION_NITER, 1, 1000}},
      {"seed", {METIS_OPTION_SEED, 0, std::numeric_limits<int>::max()}},
      {"ufactor", {METIS_OPTION_UFACTOR, 1, 1000}}};
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  // The imbalance, in parts per thousand, is kept low because every rank waits for the largest
  // part.
  options[METIS_OPTION_UFACTOR] = 5;
  for (const auto& [name, value] : given) {
    const auto found = known.find(name);
    if (found == known.end()) {
      throw bad_input(
          "Squall does not support the METIS option '{}'; it has minconn, ncuts, niter, seed and "
          "ufactor",
          excerpt(name));
    }
    const auto [index, minimum, maximum] = found->second;
    if (value < minimum || value > maximum)
      throw bad_input("the METIS option {} goes from {} to {}", name, minimum, maximum);
    options[index] = value;
  }
  return options;
}

std::vector<idx_t> metis_parts(Graph& graph, const PartitionRequest& request) {
  auto options = metis_options(request.options);
  auto parts = static_cast<idx_t>(request.target_weights.size());
  std::vector<idx_t> result(graph.vertices);
  if (parts == 1) return result;  // METIS cannot make a single part.

  const double total =
      std::accumulate(request.target_weights.begin(), request.target_weights.end(), 0.0);
  std::vector<real_t> targets;
  for (const int weight : request.target_weights)
    targets.insert(targets.end(), graph.constraints, static_cast<real_t>(weight / total));
  const bool are_equal = std::count(request.target_weights.begin(), request.target_weights.end(),
                                    request.target_weights.front()) == parts;
  idx_t cut = 0;
  const int status = METIS_PartGraphKway(&graph.vertices, &graph.constraints, graph.offsets.data(),
                                         graph.neighbours.data(), graph.weights.data(), nullptr,
                                         nullptr, &parts, are_equal ? nullptr : targets.data(),
                                         nullptr, options.data(), &cut, result.data());
  if (status != METIS_OK) throw bad_environment("METIS failed with status {}", status);
  return result;
}

// METIS leaves parts empty on tiny graphs. Each empty part takes a vertex from the largest.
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

Owners partition_mesh(const Mesh& mesh, const PartitionRequest& request) {
  const auto ranks = static_cast<int>(request.target_weights.size());
  Graph graph(mesh, request);
  if (ranks > graph.vertices) {
    throw bad_input(
        "{} has {} elements{}, too few for {} ranks; use fewer ranks", mesh.file, graph.vertices,
        graph.vertices < mesh.element_count() ? " once periodic partners are joined" : "", ranks);
  }
  std::vector<idx_t> parts = metis_parts(graph, request);
  fill_empty_parts(parts, ranks);
  Owners owners;
  auto vertex = graph.vertex_of.begin();
  for (const Shape shape : all_shapes) {
    owners[shape].resize(mesh.blocks[shape].size());
    for (int& owner : owners[shape]) owner = parts[*vertex++];
  }
  return owners;
}

Owners partition_mesh(const Mesh& mesh, int ranks, const PerShape<int>& costs) {
  return partition_mesh(mesh, {std::vector(ranks, 1), costs});
}

std::string metis_version() {
  return fmt::format("METIS {}.{}.{}", METIS_VER_MAJOR, METIS_VER_MINOR, METIS_VER_SUBMINOR);
}

}  // namespace squall
