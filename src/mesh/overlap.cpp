#include "mesh/overlap.hpp"

#include <algorithm>

#include "base/errors.hpp"

namespace squall {
namespace {

// The rays have a direction that no line of a mesh is likely to have.
constexpr Point ray{0.8775825618903728, 0.479425538604203};

// A piece is a set of elements that interior faces join. This is one face on its outline.
struct OutlineFace {
  int piece;
  std::int64_t element;
  Point from;  // The ends are in anticlockwise order round the element.
  Point to;
  Point centre;   // This is the centre of the element.
  int cover = 0;  // This counts the other pieces that lie over the centre.
};

OutlineFace outline_face(const Mesh& mesh, int piece, const ElementFace& side) {
  const ElementBlock& block = mesh.blocks[side.shape];
  const auto corner = [&](int k) { return mesh.nodes[block.corner(side.element, k)]; };
  Point sum{0, 0};
  for (int k = 0; k < face_count(side.shape); ++k) sum = sum + corner(k);
  return {piece, block.elements[side.element].tag, corner(side.face), corner(side.face + 1),
          (1.0 / face_count(side.shape)) * sum};
}

// Returns the outline faces of all the pieces, one piece after another.
std::vector<OutlineFace> outlines(const Mesh& mesh) {
  PerShape<std::vector<bool>> is_seen;
  for (const Shape shape : all_shapes) is_seen[shape].resize(mesh.blocks[shape].size());
  std::vector<std::pair<Shape, int>> waiting;
  const auto visit = [&](Shape shape, int element) {
    if (!is_seen[shape][element]) waiting.emplace_back(shape, element);
    is_seen[shape][element] = true;
  };

  std::vector<OutlineFace> faces;
  int piece = 0;
  for (const ElementBlock& block : mesh.blocks.values) {
    for (int seed = 0; seed < block.size(); ++seed, ++piece) {
      for (visit(block.shape, seed); !waiting.empty();) {
        const auto [shape, element] = waiting.back();
        waiting.pop_back();
        for (int face = 0; face < face_count(shape); ++face) {
          const FaceLink& link = mesh.blocks[shape].elements[element].links[face];
          if (link.on_boundary() || link.periodic) {
            faces.push_back(outline_face(mesh, piece, {shape, element, face}));
          } else {
            visit(link.shape, link.element);
          }
        }
      }
    }
  }
  return faces;
}

}  // namespace

// A piece covers a point if its outline winds round it. Crossings of a ray give the winding number.
void require_no_overlap(const Mesh& mesh) {
  std::vector<OutlineFace> faces = outlines(mesh);
  if (faces.empty() || faces.front().piece == faces.back().piece) return;

  const auto level = [](Point point) { return cross(ray, point); };
  std::stable_sort(faces.begin(), faces.end(),
                   [&](const auto& a, const auto& b) { return level(a.centre) < level(b.centre); });
  for (const OutlineFace& face : faces) {
    const double from = level(face.from);
    const double to = level(face.to);
    const int turn = to > from ? 1 : -1;
    auto other = std::partition_point(faces.begin(), faces.end(), [&](const OutlineFace& f) {
      return level(f.centre) < std::min(from, to);
    });
    for (; other != faces.end() && level(other->centre) < std::max(from, to); ++other) {
      const bool is_ahead = turn * cross(face.to - face.from, other->centre - face.from) > 0;
      if (is_ahead && other->piece != face.piece) other->cover += turn;
    }
  }
  for (const OutlineFace& face : faces) {
    if (face.cover <= 0) continue;
    throw bad_input(
        "{}: the mesh is in separate pieces that overlap, as in {}. If that is a body, cut it out "
        "of the fluid's surface (a hole in the Plane Surface, or BooleanDifference), and do not "
        "mesh its inside",
        mesh.file, describe(face.element, face.centre));
  }
}

}  // namespace squall
