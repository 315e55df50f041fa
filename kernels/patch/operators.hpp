// Where each operator lies in the table of constants that a fused kernel is given.
#pragma once

namespace squall {

// These operators act along one line of n solution points. They are symmetric about its middle, so
// those of the far end are those of the near end, read backwards.
struct QuadOperators {
  enum Face : int { south, east, north, west };

  int n;

  constexpr int abscissa(int point) const { return point; }
  constexpr int extrapolate(int point) const { return n + point; }
  constexpr int lift(int point) const { return 2 * n + point; }
  constexpr int divergence(int to, int from) const { return (3 + to) * n + from; }

  // These interpolate along a face, if its flux points are not the ends of the lines.
  constexpr int to_flux_point(int to, int from) const { return (3 + n + to) * n + from; }
  constexpr int from_flux_point(int to, int from) const { return (3 + 2 * n + to) * n + from; }

  constexpr int size() const { return (3 + 3 * n) * n; }
};

// A triangle with n flux points to a face has dense operators. Each is stored column by column,
// which is the order of use.
struct TriOperators {
  int n;

  constexpr int points() const { return n * (n + 1) / 2; }
  constexpr int flux_points() const { return 3 * n; }

  // Along xi (axis 0) or eta, the normal's component is -1 on the entry face, +1 on the exit face.
  static constexpr int entry_face(int axis) { return axis == 0 ? 2 : 0; }
  static constexpr int exit_face = 1;

  constexpr int extrapolate(int to, int from) const { return from * flux_points() + to; }
  constexpr int lift(int to, int from) const { return (flux_points() + from) * points() + to; }

  // `from` counts the points' xi fluxes, then their eta fluxes.
  constexpr int divergence(int to, int from) const {
    return (2 * flux_points() + from) * points() + to;
  }

  constexpr int size() const { return 2 * (flux_points() + points()) * points(); }
};

}  // namespace squall
