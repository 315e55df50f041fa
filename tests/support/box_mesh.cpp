#include "support/box_mesh.hpp"

#include <algorithm>
#include <numbers>
#include <random>

#include "mesh/assemble.hpp"

namespace squall::test {
namespace {

using GridPoint = std::array<int, 2>;
using Corners = std::vector<GridPoint>;  // The corners go anticlockwise.

std::vector<Corners> make_cells(const Box& box) {
  std::vector<Corners> cells;
  for (int j = 0; j < box.rows; ++j) {
    for (int i = 0; i < box.columns; ++i) {
      const Corners square{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}};
      if (box.cells == Cells::quads || (box.cells == Cells::mixed && (i / 3 + j / 5) % 2 == 0)) {
        cells.push_back(square);
      } else {
        cells.push_back({square[0], square[1], square[2]});
        cells.push_back({square[0], square[2], square[3]});
      }
    }
  }
  if (box.shuffled) {
    std::mt19937 random(1);
    std::shuffle(cells.begin(), cells.end(), random);
    for (Corners& cell : cells) {
      std::rotate(cell.begin(), cell.begin() + static_cast<int>(random() % cell.size()),
                  cell.end());
    }
  }
  return cells;
}

Point warp(const Box& box, double x, double y) {
  const double depth = box.order == 1 ? y * (1 - y) : std::pow(std::max(0.0, 0.5 - y), 2);
  const double wave = 0.15 * depth * std::sin(2 * std::numbers::pi * x);
  return {x + wave, y + 0.5 * wave};
}

using Steps = std::array<int, 3>;

// Turns a cube's lattice of order q: the axes move round, and two of them may change direction.
Steps turned(Steps steps, int q, int turn) {
  std::rotate(steps.begin(), steps.begin() + turn % 3, steps.end());
  if (turn / 3 % 2 == 1) steps = {steps[1], q - steps[0], steps[2]};
  if (turn / 6 % 2 == 1) steps = {steps[0], q - steps[1], q - steps[2]};
  return steps;
}

Mesh solid_mesh(const Box& box) {
  const int q = box.order;
  const Steps cells{box.columns, box.rows, box.layers};
  const auto each_step = [](Steps counts, const auto& visit) {
    for (int i = 0; i < counts[0] * counts[1] * counts[2]; ++i)
      visit(Steps{i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]});
  };
  const Steps size{q * cells[0] + 1, q * cells[1] + 1, q * cells[2] + 1};
  const auto node = [&](Steps cell, Steps steps) {
    const auto along = [&](int axis) { return q * cell[axis] + steps[axis]; };
    return (along(2) * size[1] + along(1)) * size[0] + along(0);
  };
  Mesh mesh;
  mesh.file = "box";
  each_step(size, [&](Steps at) {
    const auto along = [&](int axis) { return double(at[axis]) / (size[axis] - 1); };
    mesh.nodes.emplace_back(warp(box, along(0), along(1)) + Point(0, 0, along(2)));
  });

  ElementBlock& block = mesh.blocks[Shape::hex];
  block.order = q;
  const std::array<std::array<const char*, 2>, 3> names{
      {{"periodic_0_l", "periodic_0_r"}, {"bottom", "top"}, {"periodic_2_l", "periodic_2_r"}}};
  NamedFaces sides;
  each_step(cells, [&](Steps cell) {
    const int turn = box.shuffled ? 7 * block.size() : 0;
    block.elements.push_back({.tag = mesh.element_count() + 1});
    each_step({q + 1, q + 1, q + 1},
              [&](Steps steps) { block.nodes.push_back(node(cell, turned(steps, q, turn))); });
    each_step({3, 2, 1}, [&](Steps side) {
      const int axis = side[0];
      if (cell[axis] != side[1] * (cells[axis] - 1)) return;
      const auto corner = [&](int s, int t) {
        Steps steps{q * side[1], q * s, q * t};
        std::rotate(steps.begin(), steps.end() - axis, steps.end());
        return node(cell, steps);
      };
      sides[names[axis][side[1]]].push_back(
          {{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}});
    });
  });
  assemble_mesh(mesh, {sides});
  return mesh;
}

}  // namespace

Mesh box_mesh(const Box& box) {
  if (box.layers > 0) return solid_mesh(box);
  const int q = box.order;
  const auto node = [&](int i, int j) { return j * (q * box.columns + 1) + i; };
  Mesh mesh;
  mesh.file = "box";
  for (int j = 0; j <= q * box.rows; ++j) {
    for (int i = 0; i <= q * box.columns; ++i) {
      mesh.nodes.push_back(warp(box, double(i) / (q * box.columns), double(j) / (q * box.rows)));
    }
  }

  for (const Corners& cell : make_cells(box)) {
    ElementBlock& block = mesh.blocks[cell.size() == 4 ? Shape::quad : Shape::tri];
    block.order = q;
    block.elements.push_back({.tag = mesh.element_count() + 1});
    for (int b = 0; b <= q; ++b) {
      for (int a = 0; a <= (cell.size() == 4 ? q : q - b); ++a) {
        const auto at = [&](int d) {
          return q * cell[0][d] + a * (cell[1][d] - cell[0][d]) + b * (cell.back()[d] - cell[0][d]);
        };
        block.nodes.push_back(node(at(0), at(1)));
      }
    }
  }

  NamedFaces edges;
  const auto line = [](int from, int to) {
    return FaceNodes{{from, to, FaceNodes::none, FaceNodes::none}};
  };
  for (int i = 0; i < q * box.columns; i += q) {
    edges["bottom"].push_back(line(node(i, 0), node(i + q, 0)));
    edges["top"].push_back(line(node(i, q * box.rows), node(i + q, q * box.rows)));
  }
  for (int j = 0, last = q * box.columns; j < q * box.rows; j += q) {
    edges[box.periodic ? "periodic_0_l" : "left"].push_back(line(node(0, j), node(0, j + q)));
    edges[box.periodic ? "periodic_0_r" : "right"].push_back(
        line(node(last, j), node(last, j + q)));
  }
  assemble_mesh(mesh, {edges});
  return mesh;
}

}  // namespace squall::test
