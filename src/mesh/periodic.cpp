#include "mesh/periodic.hpp"

#include <algorithm>
#include <numeric>

#include "base/errors.hpp"

namespace squall {
namespace {

// Candidates are sorted along this unit vector, to which no side is likely to be perpendicular.
constexpr Point oblique{0.4468433407900065, 0.6959159148163329, 0.5621602341543526};

std::vector<Point> face_centres(const Mesh& mesh, const std::vector<ElementFace>& faces) {
  std::vector<Point> centres;
  centres.reserve(faces.size());
  for (const ElementFace& face : faces)
    centres.push_back(Ring(mesh, ring_nodes(mesh, face)).centre());
  return centres;
}

}  // namespace

std::vector<PeriodicPartner> pair_periodic(const Mesh& mesh, const std::vector<ElementFace>& left,
                                           const std::vector<ElementFace>& right,
                                           const std::string& label) {
  const MeshWords words = mesh_words(mesh.dimensions());
  if (left.size() != right.size()) {
    throw bad_input(
        "{} has {} faces on side l and {} on side r; mesh the two alike, with Gmsh's Periodic {}",
        label, left.size(), right.size(), words.boundary_entity);
  }
  const std::vector<Point> centres = face_centres(mesh, right);
  const Point shift = centre_of(centres) - centre_of(face_centres(mesh, left));
  const auto height = [&](int face) { return dot(centres[face], oblique); };
  std::vector<int> sorted(right.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {}, height);

  const auto find_partner = [&](const ElementFace& face) -> PeriodicPartner {
    const Ring ring(mesh, ring_nodes(mesh, face));
    const double level = dot(ring.centre() + shift, oblique);
    auto other = std::ranges::lower_bound(sorted, level - ring.tolerance(), {}, height);
    for (; other != sorted.end() && height(*other) < level + ring.tolerance(); ++other) {
      if (const auto rotation =
              ring.meeting_rotation({mesh, ring_nodes(mesh, right[*other])}, shift))
        return {*other, *rotation};
    }
    throw bad_input(
        "{}: the {} of element {} {} has no partner at a shift of {}; the sides must be translates "
        "with matching nodes (Gmsh's Periodic {}), not rotations",
        label, words.face, mesh.blocks[face.shape].elements[face.element].tag, ring.describe(),
        describe(shift, mesh.dimensions()), words.boundary_entity);
  };
  std::vector<PeriodicPartner> partners(left.size());
  std::ranges::transform(left, partners.begin(), find_partner);
  return partners;
}

}  // namespace squall
