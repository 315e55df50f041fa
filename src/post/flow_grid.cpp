#include "post/flow_grid.hpp"

#include <limits>
#include <numeric>

#include "base/ranges.hpp"
#include "post/chosen_boundaries.hpp"
#include "post/lattice_cells.hpp"

namespace squall {
namespace {

// A piece is the same lattice in each of some elements: the whole of each, or one face.
struct Piece {
  Shape shape;
  Shape cell_shape;
  int order;
  std::vector<Point> lattice;  // These are reference points of the element.
  std::vector<int> rows;
};

std::uint8_t vtk_cell_type(Shape shape, bool is_subdivided) {
  constexpr PerShape<std::uint8_t> straight{{9, 5, 12}};
  constexpr PerShape<std::uint8_t> lagrange{{70, 69, 72}};
  return (is_subdivided ? straight : lagrange)[shape];
}

int lattice_order(const StoredFlow& flow, Shape shape, const GridOptions& options) {
  return options.order.value_or(flow.block(shape).divisions());
}

std::vector<FlowQuantity> chosen_quantities(const StoredFlow& flow,
                                            const std::vector<std::string>& names) {
  if (names.empty()) return flow.fields().quantities();
  std::vector<FlowQuantity> chosen;
  for (const std::string& name : names) {
    FlowQuantity quantity = flow.fields().quantity(name);
    const auto is_same = [&](const FlowQuantity& other) { return other.name == quantity.name; };
    if (std::none_of(chosen.begin(), chosen.end(), is_same)) chosen.push_back(std::move(quantity));
  }
  return chosen;
}

// Returns whether single precision would leave the variation of a component under four digits, as
// it would that of sound in air.
bool needs_double(const std::vector<double>& values, int components) {
  for (int component = 0; component < components; ++component) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (std::size_t i = component; i < values.size(); i += components) {
      low = std::min(low, values[i]);
      high = std::max(high, values[i]);
    }
    const double size = std::max(-low, high);
    if (size > 0 && (size < 1e-30 || size > 1e30 || (low < high && high - low < 1e-3 * size)))
      return true;
  }
  return false;
}

VtkArray::Values in_precision(std::vector<double> values, bool is_double) {
  if (is_double) return values;
  return std::vector<float>(values.begin(), values.end());
}

void add_vector(std::vector<double>& to, Point value) {
  to.insert(to.end(), {value.x, value.y, value.z});
}

void add_field(VtkGrid& grid, std::string title, int components, std::vector<double> values,
               const GridOptions& options) {
  const bool is_double = options.is_double.value_or(needs_double(values, components));
  grid.point_data.push_back(
      {std::move(title), components, in_precision(std::move(values), is_double)});
}

// Vectors get a third component, without which ParaView would draw no glyphs or streamlines.
void add_points(VtkGrid& grid, const StoredFlow& flow, const std::vector<Piece>& pieces,
                const GridOptions& options) {
  const std::vector<FlowQuantity> quantities = chosen_quantities(flow, options.fields);
  std::vector<double> positions;
  std::vector<std::vector<double>> data(quantities.size());
  for (const auto& [shape, cell_shape, order, lattice, rows] : pieces) {
    FlowSampler sampler(flow, shape, lattice, true);
    for (const int row : rows) {
      sampler.enter(row);
      for (int point = 0; point < std::ssize(lattice); ++point) {
        add_vector(positions, sampler.position(point));
        const std::vector<double>& values = sampler.values(point);
        for (std::size_t i = 0; i < quantities.size(); ++i) {
          const double* const value = &values[quantities[i].first];
          if (quantities[i].components == 1) {
            data[i].push_back(quantities[i].size_in(values));
          } else {
            add_vector(data[i], Point::load(value, quantities[i].components));
          }
        }
      }
    }
  }
  grid.point_count = positions.size() / 3;
  grid.points.push_back(
      {"Points", 3, in_precision(std::move(positions), options.is_double.value_or(true))});
  for (std::size_t i = 0; i < quantities.size(); ++i)
    add_field(grid, quantities[i].title, quantities[i].components == 1 ? 1 : 3, std::move(data[i]),
              options);
}

// There is a piece for each face of a hexahedron.
void add_loads(VtkGrid& grid, const StoredFlow& flow, const std::vector<Piece>& faces,
               const WallLoads& loads, const GridOptions& options) {
  const std::optional<int> pressure = loads.has_coefficients() ? flow.pressure() : std::nullopt;
  std::vector<double> cp;
  std::vector<double> shear;
  for (int face = 0; face < std::ssize(faces); ++face) {
    FlowSampler sampler(flow, Shape::hex, faces[face].lattice, loads.has_friction());
    for (const int row : faces[face].rows) {
      sampler.enter(row);
      for (int point = 0; point < std::ssize(faces[face].lattice); ++point) {
        if (pressure) cp.push_back(loads.cp(sampler.values(point)[*pressure]));
        if (loads.has_friction())
          add_vector(shear,
                     loads.shear(sampler.state_and_gradient(point), sampler.normal(point, face)));
      }
    }
  }
  if (pressure) add_field(grid, "cp", 1, std::move(cp), options);
  if (!loads.has_friction()) return;
  add_field(grid, "tau", 3, shear, options);
  if (!loads.has_coefficients()) return;
  for (double& stress : shear) stress = loads.coefficient(stress);
  add_field(grid, "cf", 3, std::move(shear), options);
}

void add_cells(VtkGrid& grid, const StoredFlow& flow, const std::vector<Piece>& pieces,
               const GridOptions& options) {
  std::vector<std::int64_t> connectivity;
  std::vector<std::int64_t> offsets;
  std::vector<std::uint8_t> types;
  std::vector<std::uint8_t> curved;
  std::vector<std::int32_t> ranks;
  std::int64_t first_point = 0;
  for (const auto& [shape, cell_shape, order, lattice, rows] : pieces) {
    const StoredFlow::Block& block = flow.block(shape);
    const LatticeCells cells = options.is_subdivided
                                   ? subdivide(cell_shape, order)
                                   : LatticeCells{lagrange_cell(cell_shape, order)};
    for (const int row : rows) {
      for (const std::vector<int>& cell : cells) {
        for (const int point : cell) connectivity.push_back(first_point + point);
        offsets.push_back(std::ssize(connectivity));
        types.push_back(vtk_cell_type(cell_shape, options.is_subdivided));
        curved.push_back(flow.mesh().blocks[shape].elements[block.elements[row]].curved ? 1 : 0);
        ranks.push_back(block.ranks[row]);
      }
      first_point += std::ssize(lattice);
    }
  }
  grid.cell_count = types.size();
  grid.cells.push_back({"connectivity", 1, std::move(connectivity)});
  grid.cells.push_back({"offsets", 1, std::move(offsets)});
  grid.cells.push_back({"types", 1, std::move(types)});
  grid.cell_data.push_back({"Curved", 1, std::move(curved)});
  grid.cell_data.push_back({"Partition", 1, std::move(ranks)});
}

VtkGrid grid_of(const StoredFlow& flow, const std::vector<Piece>& pieces,
                const GridOptions& options) {
  VtkGrid grid;
  grid.time = flow.time();
  add_points(grid, flow, pieces, options);
  add_cells(grid, flow, pieces, options);
  return grid;
}

}  // namespace

VtkGrid volume_grid(const StoredFlow& flow, const GridOptions& options) {
  std::vector<Piece> pieces;
  for (const Shape shape : flow.shapes()) {
    const int order = lattice_order(flow, shape, options);
    std::vector<int> rows(flow.block(shape).elements.size());
    std::iota(rows.begin(), rows.end(), 0);
    pieces.push_back({shape, shape, order, lattice_points(shape, order), std::move(rows)});
  }
  return grid_of(flow, pieces, options);
}

VtkGrid boundary_grid(const StoredFlow& flow, const WallOptions& wall, const Variables& fields,
                      std::optional<bool> is_double) {
  constexpr Shape shape = Shape::hex;
  const GridOptions options{fields, wall.divisions, wall.is_subdivided, is_double};
  const std::vector<int> boundaries = chosen_boundaries(flow, wall.boundaries);
  const int order = lattice_order(flow, shape, options);
  const std::vector<int>& elements = flow.block(shape).elements;
  std::vector<Piece> pieces;
  for (int face = 0; face < face_count(shape); ++face) {
    Piece piece{shape, Shape::quad, order, {}, {}};
    const bool faces_out = row_of(shape).faces[face].handedness() > 0;
    for (const Point& point : lattice_points(Shape::quad, order))
      piece.lattice.push_back(face_point(shape, face, faces_out ? point : Point{point.y, point.x}));
    for (int row = 0; row < std::ssize(elements); ++row) {
      if (contains(boundaries,
                   flow.mesh().blocks[shape].elements[elements[row]].links[face].boundary))
        piece.rows.push_back(row);
    }
    pieces.push_back(std::move(piece));
  }
  VtkGrid grid = grid_of(flow, pieces, options);
  add_loads(grid, flow, pieces, {flow, wall}, options);
  return grid;
}

}  // namespace squall
