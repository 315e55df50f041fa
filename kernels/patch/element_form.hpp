// What a fused kernel must know about the elements of one shape.
#pragma once

namespace squall {

// A quadrilateral's operators act along its lines of points, unless it has listed points or a rule
// that is no product of line rules. On a GPU, any rule makes them dense. The flux points of
// *aligned* lines are their ends.
enum class OperatorKind : int { aligned_lines, lines, dense };

// Returns the size of the polynomial space of an order, on an element with this many faces.
constexpr int mode_count(int faces, int order) {
  const int n = order + 1;
  return faces == 6 ? n * n * n : faces == 4 ? n * n : n * (n + 1) / 2;
}

struct ElementForm {
  int faces;
  int order;
  int face_points;
  int rule_points;  // With flux anti-aliasing, the quadrature rule has this many points.
  OperatorKind operators;

  bool operator==(const ElementForm&) const = default;

  constexpr bool is_hexahedron() const { return faces == 6; }
  constexpr int dimensions() const { return is_hexahedron() ? 3 : 2; }
  constexpr int points() const { return mode_count(faces, order); }
  constexpr int lower_modes() const { return mode_count(faces, order - 1); }
  constexpr int flux_points() const { return faces * face_points; }

  // The volume flux is taken at the *volume points*: the rule's, or else the solution points.
  constexpr bool has_rule() const { return rule_points > 0; }
  constexpr int volume_points() const { return has_rule() ? rule_points : points(); }

  // Operators that act along lines have a rule with this many points to a line.
  constexpr int rule_line_points() const {
    int count = 0;
    while (count * count * (is_hexahedron() ? count : 1) < rule_points) ++count;
    return count;
  }

  constexpr bool is_dense() const { return operators == OperatorKind::dense; }
  constexpr bool is_aligned() const { return operators == OperatorKind::aligned_lines; }

  // Along xi (axis 0) or eta, the normal's component is -1 on the entry face, +1 on the exit face,
  // and zero on any other.
  constexpr int entry_face(int axis) const { return axis == 0 ? faces - 1 : 0; }
  constexpr int exit_face(int axis) const { return axis == 0 ? 1 : faces - 2; }
};

// A face rule with more points than this runs on the matrix path.
inline constexpr int max_face_points = 16;

}  // namespace squall
