#include "newton/unknowns.hpp"

#include "base/ranges.hpp"

namespace squall {
namespace {

int mesh_number(const MeshPart& part, Shape shape, int element) {
  int number = part.blocks[shape].elements[element].mesh_index;
  for (const Shape earlier : all_shapes)
    number += earlier < shape ? part.blocks[earlier].header.in_mesh : 0;
  return number;
}

std::vector<int> mesh_numbers_of(const MeshPart& part, const PerShape<std::vector<int>>& elements) {
  std::vector<int> numbers;
  for (const Shape shape : all_shapes) {
    for (const int element : elements[shape]) numbers.push_back(mesh_number(part, shape, element));
  }
  return numbers;
}

ElementGraph gather_graph(const RootRows& rows, const MeshPart& part,
                          const PerShape<std::vector<int>>& elements) {
  std::vector<std::array<int, face_count(Shape::quad)>> own;
  for (const Shape shape : all_shapes) {
    for (const int element : elements[shape]) {
      own.emplace_back().fill(mesh_number(part, shape, element));
      for (int face = 0; face < face_count(shape); ++face) {
        const FaceLink& link = part.blocks[shape].elements[element].links[face];
        if (!link.on_boundary()) own.back()[face] = mesh_number(part, link.shape, link.element);
      }
    }
  }
  ElementGraph graph;
  for (const auto& neighbours : rows.gather(std::move(own))) {
    std::vector<int>& list = graph.emplace_back(neighbours.begin(), neighbours.end());
    sort_unique(list);
    std::erase(list, static_cast<int>(graph.size()) - 1);
  }
  return graph;
}

int colour_count(const Communicator& world, const std::vector<int>& own_colours) {
  const std::vector<int> highest = world.allgather(
      own_colours.empty() ? 0 : *std::max_element(own_colours.begin(), own_colours.end()));
  return 1 + *std::max_element(highest.begin(), highest.end());
}

}  // namespace

Unknowns::Unknowns(const Communicator& world, const Discretisation& discretisation,
                   const FieldLayout& layout, int reach)
    : reach(reach) {
  const MeshPart& part = discretisation.part();
  const auto stored = per_shape([&](Shape shape) { return layout[shape].elements(); });
  const RootRows rows(world, mesh_numbers_of(part, stored));
  graph = gather_graph(rows, part, stored);
  const std::vector<int> colour_of = rows.scatter(colouring(graph, 1));
  const std::vector<int> group_of = reach == 1 ? colour_of : rows.scatter(colouring(graph, reach));
  colours.resize(colour_count(world, colour_of));
  probe_groups.resize(colour_count(world, group_of));

  Batch next{};
  for (const Shape shape : all_shapes) {
    next.points = point_count(shape, discretisation.order());
    all[shape] = next;
    all[shape].count = part.blocks[shape].size();
    for (int colour = 0; colour < std::ssize(colours); ++colour) {
      for (int i = 0; i < all[shape].count; ++i) {
        const int row = all[shape].first_element + i;
        if (colour_of[row] != colour) continue;
        probe_groups[group_of[row]][shape].push_back(static_cast<int>(elements[shape].size()));
        elements[shape].push_back(stored[shape][i]);
        ++next.count;
      }
      colours[colour][shape] = next;
      next = {next.first_value + next.size(), next.first_element + next.count, 0, next.points};
    }
  }
  mesh_numbers = mesh_numbers_of(part, elements);
}

}  // namespace squall
