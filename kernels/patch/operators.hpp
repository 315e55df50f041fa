// Where each operator lies in the table of constants that a fused kernel is given.
#pragma once

#include "kernels/patch/element_form.hpp"

namespace squall {

// These operators act along one line of n solution points. They are symmetric about its middle, so
// those of the far end are those of the near end, read backwards.
struct QuadOperators {
  enum Face : int { south, east, north, west };

  int n;
  int q = 0;  // A rule has this many points to a line.

  constexpr int abscissa(int point) const { return point; }
  constexpr int extrapolate(int point) const { return n + point; }
  constexpr int lift(int point) const { return 2 * n + point; }
  constexpr int divergence(int to, int from) const { return (3 + to) * n + from; }

  // These interpolate along a face, if its flux points are not the ends of the lines.
  constexpr int to_flux_point(int to, int from) const { return (3 + n + to) * n + from; }
  constexpr int from_flux_point(int to, int from) const { return (3 + 2 * n + to) * n + from; }

  // This gives the coefficients of the Legendre polynomials, for the shock sensor.
  constexpr int to_mode(int to, int from) const { return (3 + 3 * n + to) * n + from; }

  // These interpolate to a rule's points, and project from them.
  constexpr int rule_abscissa(int point) const { return (3 + 4 * n) * n + point; }
  constexpr int to_rule(int to, int from) const { return rule_abscissa(q) + to * n + from; }
  constexpr int from_rule(int to, int from) const { return to_rule(q, 0) + to * q + from; }
  // This is the divergence of the projection.
  constexpr int rule_divergence(int to, int from) const { return from_rule(n + to, from); }

  constexpr int size() const { return rule_divergence(n, 0); }
};

// A GPU multiplies by one tile of a matrix at a time, which has 8 rows and 4 columns.
struct Tile {
  static constexpr int rows = 8;
  static constexpr int columns = 4;
  static constexpr int size = rows * columns;

  // Rows r and r + 4 lie side by side, because the tensor cores give both to one thread.
  static constexpr int entry(int row, int column) {
    return (row % 4 * 2 + row / 4) * columns + column;
  }
};

// A matrix is stored column by column, which is the order of use, as single entries or as tiles.
// Tiles are filled up with columns of zeros and with copies of the last row, so that every product
// is finite.
struct DenseMatrix {
  int offset;
  int rows;
  int columns;
  bool is_tiled;

  constexpr int stored_rows() const { return stored(rows, Tile::rows); }
  constexpr int stored_columns() const { return stored(columns, Tile::columns); }
  constexpr int end() const { return offset + stored_rows() * stored_columns(); }

  constexpr int entry(int row, int column) const {
    if (!is_tiled) return offset + column * rows + row;
    return tile(row / Tile::rows, column / Tile::columns) +
           Tile::entry(row % Tile::rows, column % Tile::columns);
  }

  constexpr int tile(int down, int across) const {
    return offset + across * stored_rows() * Tile::columns + down * Tile::size;
  }

  constexpr DenseMatrix followed_by(int next_rows, int next_columns) const {
    return {end(), next_rows, next_columns, is_tiled};
  }

 private:
  constexpr int stored(int count, int tile) const {
    return is_tiled ? (count + tile - 1) / tile * tile : count;
  }
};

// These are the operators of any element, as ReferenceElement defines them.
struct DenseOperators {
  ElementForm form;
  bool is_tiled;

  constexpr DenseMatrix extrapolate() const {
    return {0, form.flux_points(), form.points(), is_tiled};
  }
  constexpr DenseMatrix interpolate() const {
    return extrapolate().followed_by(form.rule_points, form.points());
  }
  constexpr DenseMatrix lift() const {
    return interpolate().followed_by(form.points(), form.flux_points());
  }

  // This takes the fluxes along an axis at the volume points.
  constexpr DenseMatrix divergence(int axis) const {
    return of_axis(lift(), axis, form.volume_points());
  }

  // The corrected derivative along an axis is the sum of these two. The first takes the common
  // solution on the entry face and then on the exit face.
  constexpr DenseMatrix lift_along(int axis) const {
    return of_axis(divergence(1), axis, 2 * form.face_points);
  }
  constexpr DenseMatrix derivative(int axis) const {
    return of_axis(lift_along(1), axis, form.points());
  }

  // The modes of the highest degree come last.
  constexpr DenseMatrix to_modes() const {
    return derivative(1).followed_by(form.points(), form.points());
  }

  // The coordinates xi and eta of the solution points come before those of the rule's points.
  constexpr int position(int point) const { return to_modes().end() + 2 * point; }

  constexpr int size() const { return position(form.points() + form.rule_points); }

 private:
  constexpr DenseMatrix of_axis(DenseMatrix before, int axis, int columns) const {
    const DenseMatrix first = before.followed_by(form.points(), columns);
    return axis == 0 ? first : first.followed_by(form.points(), columns);
  }
};

}  // namespace squall
