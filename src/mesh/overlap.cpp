#include "mesh/overlap.hpp"

#include <algorithm>
#include <numbers>

#include "base/errors.hpp"
#include "mesh/ring.hpp"

namespace squall {
namespace {

// The rays have a direction that no line of a mesh is likely to have.
constexpr Point ray{0.8775825618903728, 0.479425538604203};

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

// Crossings of a ray give the winding number.
void count_covers_in_plane(std::vector<OutlineFace>& faces) {
  const auto level = [](Point point) { return cross(ray, point).z; };
  const auto level_of_centre = [&](const OutlineFace& face) { return level(face.centre); };
  std::ranges::stable_sort(faces, {}, level_of_centre);
  for (const OutlineFace& face : faces) {
    const Point from = face.ring.corners()[0];
    const Point to = face.ring.corners()[1];
    const int turn = level(to) > level(from) ? 1 : -1;
    auto other =
        std::ranges::lower_bound(faces, std::min(level(from), level(to)), {}, level_of_centre);
    for (; other != faces.end() && level(other->centre) < std::max(level(from), level(to));
         ++other) {
      const bool is_ahead = turn * cross(to - from, other->centre - from).z > 0;
      if (is_ahead && other->piece != face.piece) other->cover += turn;
    }
  }
}

// Returns the solid angle of a triangle at the origin (van Oosterom and Strackee, IEEE Trans.
// Biomed. Eng. 30 (1983), 125-126).
double solid_angle(Point a, Point b, Point c) {
  return 2 *
         std::atan2(dot(a, cross(b, c)), length(a) * length(b) * length(c) + dot(a, b) * length(c) +
                                             dot(b, c) * length(a) + dot(c, a) * length(b));
}

// Solid angles give the winding number. Each costs a pass over all the outlines, so only a sample
// of the faces is tested.
void count_covers_in_space(std::vector<OutlineFace>& faces) {
  constexpr std::size_t samples = 100;
  for (std::size_t i = 0; i < faces.size(); i += 1 + faces.size() / samples) {
    double angle = 0;
    for (const OutlineFace& face : faces) {
      if (face.piece == faces[i].piece) continue;
      const auto to = [&](int k) { return face.ring.corners()[k] - faces[i].centre; };
      angle += solid_angle(to(0), to(1), to(2)) + solid_angle(to(0), to(2), to(3));
    }
    faces[i].cover = static_cast<int>(std::lround(angle / (4 * std::numbers::pi)));
  }
}

}  // namespace

// A piece covers a point if its outline winds round it.
void require_no_overlap(const Mesh& mesh) {
  std::vector<OutlineFace> faces = outlines(mesh);
  if (faces.empty() || faces.front().piece == faces.back().piece) return;
  const int dimensions = mesh.dimensions();
  dimensions == 3 ? count_covers_in_space(faces) : count_covers_in_plane(faces);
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
