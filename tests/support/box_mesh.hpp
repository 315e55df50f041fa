// Meshes of the unit square and the unit cube, made in memory.
#pragma once

#include "mesh/mesh.hpp"

namespace squall::test {

enum class Cells { quads, triangles, mixed };

struct Box {
  int columns = 8;
  int rows = 8;
  Cells cells = Cells::quads;
  int order = 1;
  bool periodic = true;   // Only x is periodic; the sides in y are "bottom" and "top".
  bool shuffled = false;  // The elements' order and each one's first corner are then random.
  int layers = 0;         // With layers along z, which is periodic, the cells are hexahedra.
};

// The square is warped. Above order 1 its lower half is curved and its upper half straight.
Mesh box_mesh(const Box& box);

}  // namespace squall::test
