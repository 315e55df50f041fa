#include "mesh/periodic.hpp"

#include <algorithm>
#include <numeric>

#include "base/errors.hpp"

namespace squall {
namespace {

// Candidates are sorted along this unit vector, to which no side is likely to be perpendicular.
constexpr Point oblique{0.5403023058681398, 0.8414709848078965};

Point mean_position(const std::vector<Segment>& faces) {
  Point sum{0, 0};
  for (const Segment& face : faces) sum = sum + face.from + face.to;
  return (0.5 / static_cast<double>(faces.size())) * sum;
}

}  // namespace

std::vector<int> pair_periodic(const std::vector<Segment>& left, const std::vector<Segment>& right,
                               const std::string& label) {
  if (left.size() != right.size()) {
    throw bad_input(
        "{} has {} faces on side l and {} on side r; mesh the two alike, with Gmsh's "
        "Periodic Curve",
        label, left.size(), right.size());
  }
  const Point shift = mean_position(right) - mean_position(left);
  const auto height = [&](int face) { return dot(right[face].to, oblique); };
  std::vector<int> sorted(right.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::sort(sorted.begin(), sorted.end(), [&](int a, int b) { return height(a) < height(b); });

  std::vector<int> partners;
  for (const Segment& face : left) {
    // The partner runs the other way, because its element lies on the other side.
    const Point to = face.from + shift;
    const Point from = face.to + shift;
    const double tolerance = periodic_tolerance * length(to - from);
    const auto first_above = [&](double level) {
      return std::partition_point(sorted.begin(), sorted.end(),
                                  [&](int other) { return height(other) < level; });
    };
    const auto last = first_above(dot(to, oblique) + tolerance);
    const auto partner = std::find_if(first_above(dot(to, oblique) - tolerance), last, [&](int i) {
      return length(right[i].to - to) < tolerance && length(right[i].from - from) < tolerance;
    });
    if (partner == last) {
      throw bad_input(
          "{}: the edge of element {} from {} to {} has no partner at a shift of {}; "
          "the sides must be translates with matching nodes (Gmsh's Periodic Curve), "
          "not rotations",
          label, face.element_tag, describe(face.from), describe(face.to), describe(shift));
    }
    partners.push_back(*partner);
  }
  return partners;
}

}  // namespace squall
