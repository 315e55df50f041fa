#include "mesh/overlap.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "mesh/ring.hpp"

namespace squall {
namespace {

// The rays have a direction that no line of a mesh is likely to have.
constexpr Point ray{0.8775825618903728, 0.479425538604203, 0.3678794411714423};

// A piece is a set of elements that interior faces join. This is one face on its outline.
struct OutlineFace {
  int piece;
  std::int64_t element;
  Ring ring;
  Point centre;   // This is the centre of the element.
  int cover = 0;  // This counts the other pieces that lie over the centre.
};

OutlineFace outline_face(const Mesh& mesh, int piece, const ElementFace& side) {
  const ElementBlock& block = mesh.blocks[side.shape];
  std::vector<Point> corners(corner_count(side.shape));
  for (int k = 0; k < std::ssize(corners); ++k)
    corners[k] = mesh.nodes[block.corner(side.element, k)];
  return {
      piece, block.elements[side.element].tag, {mesh, ring_nodes(mesh, side)}, centre_of(corners)};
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

// A ray stays on one level.
double level_of(Point point) {
  return cross(ray, point).z;
}

// Returns 1 if the ray from the origin leaves through a triangle, -1 if it enters, or else 0.
int crossing(Point a, Point b, Point c) {
  const bool leaves = dot(a, cross(b, c)) > 0;
  const auto agrees = [&](Point from, Point to) {
    return (dot(ray, cross(from, to)) > 0) == leaves;
  };
  if (!agrees(a, b) || !agrees(b, c) || !agrees(c, a)) return 0;
  return leaves ? 1 : -1;
}

// Returns the same for a face, and a ray from a point that lies within its levels.
int crossing(const Ring& ring, Point origin) {
  const auto to = [&](int k) { return ring.corners()[k] - origin; };
  if (ring.corners().size() > 2)
    return crossing(to(0), to(1), to(2)) + crossing(to(0), to(2), to(3));
  const int turn = level_of(ring.corners()[1]) > level_of(ring.corners()[0]) ? 1 : -1;
  return turn * cross(to(0), to(1)).z > 0 ? turn : 0;
}

// The crossings of a ray give the winding number.
void count_covers(std::vector<OutlineFace>& faces) {
  const auto level_of_centre = [](const OutlineFace& face) { return level_of(face.centre); };
  std::ranges::stable_sort(faces, {}, level_of_centre);
  for (const OutlineFace& face : faces) {
    const auto [low, high] = std::ranges::minmax(face.ring.corners(), {}, level_of);
    for (auto other = std::ranges::lower_bound(faces, level_of(low), {}, level_of_centre);
         other != faces.end() && level_of(other->centre) < level_of(high); ++other) {
      if (other->piece != face.piece) other->cover += crossing(face.ring, other->centre);
    }
  }
}

}  // namespace

// A piece covers a point if its outline winds round it.
void require_no_overlap(const Mesh& mesh) {
  std::vector<OutlineFace> faces = outlines(mesh);
  if (faces.empty() || faces.front().piece == faces.back().piece) return;
  const int dimensions = mesh.dimensions();
  count_covers(faces);
  for (const OutlineFace& face : faces) {
    if (face.cover <= 0) continue;
    throw bad_input(
        "{}: the mesh is in separate pieces that overlap, as in {}. If that is a body, cut it out "
        "of the fluid's {} (a hole in the {}, or BooleanDifference), and do not mesh its inside",
        mesh.file, describe(face.element, face.centre, dimensions), mesh_words(dimensions).domain,
        dimensions == 3 ? "Volume" : "Plane Surface");
  }
}

}  // namespace squall
