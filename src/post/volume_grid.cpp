#include "post/volume_grid.hpp"

#include <limits>

#include "post/lattice_cells.hpp"

namespace squall {
namespace {

std::uint8_t vtk_cell_type(Shape shape, bool is_subdivided) {
  enum : std::uint8_t { triangle = 5, quad = 9, lagrange_triangle = 69, lagrange_quad = 70 };
  if (is_subdivided) return shape == Shape::quad ? quad : triangle;
  return shape == Shape::quad ? lagrange_quad : lagrange_triangle;
}

int lattice_order(const StoredFlow& flow, Shape shape, const GridOptions& options) {
  return options.order.value_or(std::max(flow.block(shape).order, 1));
}

std::vector<FlowQuantity> chosen_quantities(const StoredFlow& flow,
                                            const std::vector<std::string>& names) {
  if (names.empty()) return flow.quantities();
  std::vector<FlowQuantity> chosen;
  for (const std::string& name : names) {
    FlowQuantity quantity = flow.quantity(name);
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

// Vectors get a third component, without which ParaView would draw no glyphs or streamlines.
void add_points(VtkGrid& grid, const StoredFlow& flow, const GridOptions& options) {
  const std::vector<FlowQuantity> quantities = chosen_quantities(flow, options.fields);
  std::vector<double> positions;
  std::vector<std::vector<double>> data(quantities.size());
  const auto add_vector = [](std::vector<double>& to, Point value) {
    to.insert(to.end(), {value.x, value.y, 0});
  };
  for (const Shape shape : flow.shapes()) {
    const std::vector<Point> lattice = lattice_points(shape, lattice_order(flow, shape, options));
    FlowSampler sampler(flow, shape, lattice, true);
    for (int row = 0; row < std::ssize(flow.block(shape).elements); ++row) {
      sampler.enter(row);
      for (int point = 0; point < std::ssize(lattice); ++point) {
        add_vector(positions, sampler.position(point));
        const std::vector<double>& values = sampler.values(point);
        for (std::size_t i = 0; i < quantities.size(); ++i) {
          const double* const value = &values[quantities[i].first];
          if (quantities[i].components == 1) {
            data[i].push_back(*value);
          } else {
            add_vector(data[i], {value[0], value[1]});
          }
        }
      }
    }
  }
  grid.point_count = positions.size() / 3;
  grid.points.push_back(
      {"Points", 3, in_precision(std::move(positions), options.is_double.value_or(true))});
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    const int components = quantities[i].components == 1 ? 1 : 3;
    const bool is_double = options.is_double.value_or(needs_double(data[i], components));
    grid.point_data.push_back(
        {quantities[i].title, components, in_precision(std::move(data[i]), is_double)});
  }
}

void add_cells(VtkGrid& grid, const StoredFlow& flow, const GridOptions& options) {
  std::vector<std::int64_t> connectivity;
  std::vector<std::int64_t> offsets;
  std::vector<std::uint8_t> types;
  std::vector<std::uint8_t> curved;
  std::vector<std::int32_t> ranks;
  std::int64_t first_point = 0;
  for (const Shape shape : flow.shapes()) {
    const StoredFlow::Block& block = flow.block(shape);
    const int order = lattice_order(flow, shape, options);
    const LatticeCells cells =
        options.is_subdivided ? subdivide(shape, order) : LatticeCells{lagrange_cell(shape, order)};
    for (std::size_t row = 0; row < block.elements.size(); ++row) {
      for (const std::vector<int>& cell : cells) {
        for (const int point : cell) connectivity.push_back(first_point + point);
        offsets.push_back(std::ssize(connectivity));
        types.push_back(vtk_cell_type(shape, options.is_subdivided));
        curved.push_back(flow.mesh().blocks[shape].elements[block.elements[row]].curved ? 1 : 0);
        ranks.push_back(block.ranks[row]);
      }
      first_point += point_count(shape, order);
    }
  }
  grid.cell_count = types.size();
  grid.cells.push_back({"connectivity", 1, std::move(connectivity)});
  grid.cells.push_back({"offsets", 1, std::move(offsets)});
  grid.cells.push_back({"types", 1, std::move(types)});
  grid.cell_data.push_back({"Curved", 1, std::move(curved)});
  grid.cell_data.push_back({"Partition", 1, std::move(ranks)});
}

}  // namespace

VtkGrid volume_grid(const StoredFlow& flow, const GridOptions& options) {
  VtkGrid grid;
  grid.time = flow.time();
  add_points(grid, flow, options);
  add_cells(grid, flow, options);
  return grid;
}

}  // namespace squall
