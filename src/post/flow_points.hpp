// A flow's values at points, and its integrals.
#pragma once

#include "partition/mesh_part.hpp"
#include "post/cut.hpp"
#include "post/stored_flow.hpp"

namespace squall {

struct FlowPoint {
  Shape shape = Shape::quad;
  int row = -1;  // A point outside the flow has no row.
  Point reference{0, 0};
};

// Returns the elements that the flow has, as a single part.
MeshPart part_of(const StoredFlow& flow);

// `part` is that of the flow.
std::vector<FlowPoint> locate_in_flow(const StoredFlow& flow, const MeshPart& part,
                                      std::span<const Point> positions);

// Refuses the first of the points that is outside the flow, and names its position.
void require_inside(const StoredFlow& flow, std::span<const FlowPoint> points,
                    std::span<const Point> positions);

// Returns [point][quantity], with NaN outside the flow.
std::vector<double> values_at(const StoredFlow& flow, std::span<const FlowPoint> points,
                              std::span<const FlowQuantity> quantities, Interpolated interpolated);

// Returns [shape][row][solution point].
std::vector<double> values_at_solution_points(const StoredFlow& flow, const FlowQuantity& quantity);

double integral_of(const StoredFlow& flow, const FlowQuantity& quantity);

// The triangles of one element share points, and those of two elements do not.
struct FlowTriangles {
  std::vector<FlowPoint> points;
  std::vector<std::array<int, 3>> corners;
};

FlowTriangles triangulate(const StoredFlow& flow, const Slice& slice, int divisions);

}  // namespace squall
