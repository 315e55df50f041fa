#include "post/stored_flow.hpp"

#include "base/ranges.hpp"
#include "discretisation/host_solution.hpp"
#include "discretisation/stored_points.hpp"
#include "io/mesh_input.hpp"
#include "run/restart.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {
namespace {

// Finds the field that averages the pressure. An average's name is free, so its expression decides.
std::optional<int> averaged_pressure(const PyfrsReader& file, Config& config) {
  const Section plugin =
      config.section(file.stats().section("tavg").text("cfg-section", "soln-plugin-tavg"));
  const std::vector<std::string>& fields = file.fields();
  const auto found = std::find_if(fields.begin(), fields.end(), [&](const std::string& name) {
    return name.starts_with("avg-") && plugin.as_written(name) == "p";
  });
  if (found == fields.end()) return std::nullopt;
  return static_cast<int>(found - fields.begin());
}

PerShape<StoredFlow::Block> read_blocks(const Mesh& mesh, const PyfrsReader& file, bool force) {
  file.require_mesh(
      {mesh.file, mesh.uuid, per_shape([&](Shape shape) { return mesh.blocks[shape].size(); })},
      force);
  Config config = file.config();
  PerShape<StoredFlow::Block> blocks;
  for (const Shape shape : all_shapes) {
    if (file.block(shape).elements == 0) continue;
    StoredFlow::Block& block = blocks[shape];
    std::vector<int> all_rows(file.block(shape).elements);
    std::iota(all_rows.begin(), all_rows.end(), 0);
    block.order = file.block(shape).order;
    block.elements = file.elements(shape, mesh.blocks[shape].size());
    block.ranks = file.ranks(shape);
    block.points = stored_points(file, config, shape);
    block.values = file.values(shape, all_rows);
  }
  return blocks;
}

}  // namespace

Mesh mesh_of(const std::filesystem::path& mesh, const PyfrsReader& solution) {
  return read_mesh(mesh, {boundaries_with_conditions(solution.config())});
}

StoredFlow::StoredFlow(const Mesh& mesh, const PyfrsReader& file, bool force)
    : StoredFlow(
          mesh,
          {file.file().label(), file.config(), file.fields(), mesh.boundaries, mesh.dimensions()},
          file.time(), read_blocks(mesh, file, force),
          stored_mass_flows(file.file(), mesh.boundaries)) {
  if (!gamma()) pressure_ = averaged_pressure(file, fields_.config());
}

StoredFlow::StoredFlow(const Mesh& mesh, FlowFields fields, double time, PerShape<Block> blocks,
                       MassFlowStates mass_flows)
    : mesh_(mesh),
      fields_(std::move(fields)),
      time_(time),
      has_gradients_(fields_.stored() ==
                     with_gradients(dimensions(), conserved_names(dimensions()))),
      blocks_(std::move(blocks)),
      mass_flows_(std::move(mass_flows)) {
  if (gamma()) pressure_ = variables() - 1;
  for (const Shape shape : shapes()) {
    Block& block = blocks_[shape];
    const int mesh_order = mesh.blocks[shape].order;
    block.basis.emplace(shape, block.order, block.points);
    block.map.emplace(shape, mesh_order, lattice_points(shape, mesh_order));
    if (gamma()) make_primitive(block);
  }
}

void StoredFlow::make_primitive(Block& block) const {
  const Gas<double> gas{gamma().value()};
  const Index points = std::ssize(block.points);
  for (Index i = 0; i < std::ssize(block.elements) * points; ++i) {
    double* const values = &block.values[field_offset(i, points, stored_fields())];
    const auto w =
        gas.primitive(host_state(dimensions(), [&](int k) { return values[k * points]; }));
    for (int axis = 0; axis < dimensions(); ++axis) values[(1 + axis) * points] = w.velocity[axis];
    values[(variables() - 1) * points] = w.pressure;
  }
}

std::vector<Shape> StoredFlow::shapes() const {
  std::vector<Shape> shapes;
  std::copy_if(all_shapes.begin(), all_shapes.end(), std::back_inserter(shapes),
               [&](Shape shape) { return !blocks_[shape].elements.empty(); });
  return shapes;
}

bool StoredFlow::is_whole() const {
  return std::all_of(all_shapes.begin(), all_shapes.end(), [&](Shape shape) {
    return std::ssize(blocks_[shape].elements) == mesh_.blocks[shape].size();
  });
}

int StoredFlow::require_pressure() const {
  if (pressure_) return *pressure_;
  throw bad_input("{} has no pressure; for its average, give the tavg plugin the key avg-p = p",
                  file());
}

void StoredFlow::set_gradients(PerShape<Gradients> gradients) {
  for (const Shape shape : all_shapes) blocks_[shape].gradients = std::move(gradients[shape]);
  has_gradients_ = true;
}

PerShape<std::vector<int>> StoredFlow::rows() const {
  PerShape<std::vector<int>> rows;
  for (const Shape shape : all_shapes) {
    rows[shape].assign(mesh_.blocks[shape].size(), -1);
    int row = 0;
    for (const int element : blocks_[shape].elements) rows[shape][element] = row++;
  }
  return rows;
}

FlowSampler::FlowSampler(const StoredFlow& flow, Shape shape, std::span<const Point> points,
                         bool with_gradients, Interpolated interpolated)
    : flow_(flow),
      shape_(shape),
      interpolated_(interpolated),
      is_at_solution_points_(std::ranges::equal(
          points, flow.block(shape).points, [](Point a, Point b) { return length(a - b) == 0; })),
      to_points_(flow.block(shape).basis->values(points)),
      map_to_points_(flow.block(shape).map->values(points)),
      values_(flow.fields().sample_size()) {
  if (!with_gradients) return;
  const StoredFlow::Block& block = flow.block(shape);
  for (int axis = 0; axis < flow.dimensions(); ++axis) {
    derivatives_.push_back(block.basis->derivatives(points, unit_vector(axis)));
    map_derivatives_.push_back(block.map->derivatives(points, unit_vector(axis)));
  }
}

void FlowSampler::enter(int row) {
  if (std::exchange(row_, row) != row)
    flow_.mesh().gather_nodes(shape_, flow_.block(shape_).elements[row], nodes_);
}

const double* FlowSampler::stored(int field) const {
  return &flow_.block(shape_)
              .values[(Index{row_} * flow_.stored_fields() + field) * to_points_.columns()];
}

Point FlowSampler::position(int point) const {
  return nodes_[0] + combine(map_to_points_, point, nodes_);
}

// A plane element is taken as a prism.
Tensor<double, 3> FlowSampler::tangents(int point) const {
  return make_vec<3>([&](int axis) -> Vec3<double> {
    return axis < flow_.dimensions() ? combine(map_derivatives_[axis], point, nodes_)
                                     : unit_vector(axis);
  });
}

double FlowSampler::jacobian(int point) const {
  return 1 / metric_of(tangents(point)).inverse_jacobian;
}

// The gradients are those of the polynomials of the primitive variables.
void FlowSampler::differentiate(int point) {
  const FlowFields& fields = flow_.fields();
  const int dimensions = flow_.dimensions();
  const Metric<double, 3> metric = metric_of(tangents(point));
  Point curl;
  for (int variable = 0; variable < flow_.variables(); ++variable) {
    const Vec3<double> gradient = metric.gradient(make_vec<3>([&](int axis) {
      return axis < dimensions ? derivatives_[axis].row_times(point, stored(variable)) : 0;
    }));
    for (int axis = 0; axis < dimensions; ++axis)
      values_[fields.gradient(variable) + axis] = gradient[axis];
    if (variable >= 1 && variable <= dimensions)
      curl = curl + cross(gradient, unit_vector(variable - 1));
  }
  for (int i = 0; i < 3; ++i) values_[fields.vorticity() + i] = dimensions == 3 ? curl[i] : curl.z;
}

void FlowSampler::interpolate_conserved(int point) {
  const Gas<double> gas{flow_.gamma().value()};
  const int dimensions = flow_.dimensions();
  HostState sum{};
  for (int i = 0; i < to_points_.columns(); ++i) {
    for (int variable = 0; variable < flow_.variables(); ++variable)
      values_[variable] = stored(variable)[i];
    sum =
        madd(to_points_(point, i), gas.conserved(host_primitive(values_.data(), dimensions)), sum);
  }
  const auto [density, velocity, pressure] = gas.primitive(sum);
  values_[0] = density;
  for (int axis = 0; axis < dimensions; ++axis) values_[1 + axis] = velocity[axis];
  values_[dimensions + 1] = pressure;
}

const std::vector<double>& FlowSampler::values(int point) {
  for (int field = 0; field < flow_.stored_fields(); ++field)
    values_[field] =
        is_at_solution_points_ ? stored(field)[point] : to_points_.row_times(point, stored(field));
  if (flow_.gamma() && interpolated_ == Interpolated::conserved) interpolate_conserved(point);
  if (flow_.gamma() && !derivatives_.empty()) differentiate(point);
  flow_.fields().complete(values_, position(point), flow_.time());
  return values_;
}

StateAndGradient<double, 3> FlowSampler::state_and_gradient(int point) {
  const StoredFlow::Block& block = flow_.block(shape_);
  const int dimensions = flow_.dimensions();
  const Index points = to_points_.columns();
  const Index row = position_in(block.gradients.elements, block.elements[row_]);
  const double* const first =
      row < 0 ? stored(flow_.variables())
              : &block.gradients.values[row * points * flow_.variables() * dimensions];
  const auto derivative = [&](int axis) {
    if (axis == dimensions) return HostState{};
    return host_state(dimensions, [&](int variable) {
      return to_points_.row_times(point, first + (variable * dimensions + axis) * points);
    });
  };
  const Gas<double> gas{flow_.gamma().value()};
  return {gas.conserved(host_primitive(values(point).data(), dimensions)), make_vec<3>(derivative)};
}

Point FlowSampler::normal(int point, int face) const {
  const Point outwards = dot(face_normal(shape_, face), metric_of(tangents(point)).rows);
  return (1 / length(outwards)) * outwards;
}

}  // namespace squall
