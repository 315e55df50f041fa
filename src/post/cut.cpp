#include "post/cut.hpp"

#include "mesh/geometry.hpp"

namespace squall {

Cutter::Cutter(Shape shape, int divisions, const NodalBasis& map)
    : shape_(shape),
      divisions_(divisions),
      points_(lattice_points(shape, divisions)),
      cells_(subdivide(shape, divisions)),
      from_nodes_(map.values(points_)) {}

Cut Cutter::cut(const std::vector<Point>& nodes) const {
  std::vector<Cut::Vertex> vertices(points_.size());
  for (int i = 0; i < std::ssize(points_); ++i)
    vertices[i] = {nodes[0] + combine(from_nodes_, i, nodes), points_[i]};
  Cut cut;
  if (dimensions_of(shape_) == 2) {
    add_flat(cut, vertices);
  } else {
    for (const std::vector<int>& cell : cells_) add_solid(cut, vertices, cell);
  }
  return cut;
}

void Cutter::add_flat(Cut& cut, const std::vector<Cut::Vertex>& vertices) const {
  for (const std::vector<int>& cell : cells_) {
    for (std::size_t k = 2; k < cell.size(); ++k)
      cut.triangles.push_back({vertices[cell[0]], vertices[cell[k - 1]], vertices[cell[k]]});
  }
  const std::vector<int> outline = lattice_outline(shape_, divisions_);
  for (int i = 0; i < std::ssize(outline); ++i) {
    cut.outline.push_back({i / divisions_, vertices[outline[i]].position,
                           vertices[outline[(i + 1) % outline.size()]].position});
  }
}

// The plane meets the cell's faces in lines, which are the rim of a fan of triangles.
void Cutter::add_solid(Cut& cut, const std::vector<Cut::Vertex>& vertices,
                       const std::vector<int>& cell) const {
  std::vector<Cut::Vertex> rim;
  for (int face = 0; face < face_count(shape_); ++face) {
    const std::span<const int> ring = face_ring(shape_, face);
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const Cut::Vertex& a = vertices[cell[ring[k]]];
      const Cut::Vertex& b = vertices[cell[ring[(k + 1) % ring.size()]]];
      if ((a.position.z > 0) == (b.position.z > 0)) continue;
      const double share = a.position.z / (a.position.z - b.position.z);
      rim.push_back({a.position + share * (b.position - a.position),
                     a.reference + share * (b.reference - a.reference)});
      const bool is_outer = dot(a.reference, face_normal(shape_, face)) > 1 - 0.5 / divisions_;
      if (rim.size() % 2 == 0 && is_outer)
        cut.outline.push_back({face, rim[rim.size() - 2].position, rim.back().position});
    }
  }
  Cut::Vertex centre;
  for (const Cut::Vertex& vertex : rim) {
    const double weight = 1.0 / static_cast<double>(rim.size());
    centre = {centre.position + weight * vertex.position,
              centre.reference + weight * vertex.reference};
  }
  for (std::size_t k = 0; k < rim.size(); k += 2)
    cut.triangles.push_back({centre, rim[k], rim[k + 1]});
}

}  // namespace squall
