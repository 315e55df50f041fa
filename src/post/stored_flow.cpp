#include "post/stored_flow.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "discretisation/host_solution.hpp"
#include "discretisation/stored_points.hpp"
#include "settings/settings.hpp"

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

}  // namespace

StoredFlow::StoredFlow(const Mesh& mesh, const PyfrsReader& file, bool force)
    : mesh_(mesh),
      file_(file.file().label()),
      time_(file.time()),
      stored_fields_(static_cast<int>(file.fields().size())),
      has_gradients_(file.fields() == with_gradients(dimensions(), conserved_names(dimensions()))) {
  file.require_mesh(
      {mesh.file, mesh.uuid, per_shape([&](Shape shape) { return mesh.blocks[shape].size(); })},
      force);
  Config config = file.config();
  const std::vector<std::string>& fields = file.fields();
  const Variables conserved = conserved_names(dimensions());
  if (stored_fields_ >= variables() &&
      std::equal(conserved.begin(), conserved.end(), fields.begin())) {
    gamma_ = read_gamma(config);
    quantities_ = {{"density", "Density", 0},
                   {"velocity", "Velocity", 1, dimensions()},
                   {"pressure", "Pressure", variables() - 1},
                   {"mach", "Mach", stored_fields_},
                   {"vorticity", "Vorticity", stored_fields_ + 1, dimensions() == 3 ? 3 : 1}};
  }
  pressure_ = gamma_ ? variables() - 1 : averaged_pressure(file, config);
  for (int i = gamma_ ? variables() : 0; i < stored_fields_; ++i)
    quantities_.push_back({fields[i], fields[i], i});

  for (const Shape shape : all_shapes) {
    if (file.block(shape).elements == 0) continue;
    const ElementBlock& elements = mesh.blocks[shape];
    Block& block = blocks_[shape];
    std::vector<int> all_rows(file.block(shape).elements);
    std::iota(all_rows.begin(), all_rows.end(), 0);
    block.order = file.block(shape).order;
    block.elements = file.elements(shape, elements.size());
    block.ranks = file.ranks(shape);
    block.values = file.values(shape, all_rows);
    block.basis.emplace(shape, block.order, stored_points(file, config, shape));
    block.map.emplace(shape, elements.order, lattice_points(shape, elements.order));
    if (gamma_) make_primitive(block);
  }
}

void StoredFlow::make_primitive(Block& block) const {
  const Gas<double> gas{gamma_.value()};
  const Index points = block.basis->to_modes().columns();
  for (Index i = 0; i < std::ssize(block.elements) * points; ++i) {
    double* const values = &block.values[field_offset(i, points, stored_fields_)];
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

void StoredFlow::set_gradients(PerShape<std::vector<double>> gradients) {
  for (const Shape shape : all_shapes) blocks_[shape].gradients = std::move(gradients[shape]);
  has_gradients_ = true;
}

FlowQuantity StoredFlow::quantity(const std::string& name) const {
  std::vector<FlowQuantity> known = quantities_;
  const Variables primitives = primitive_names(dimensions());
  for (int i = 0; gamma_ && i < variables(); ++i)
    known.push_back({primitives[i], primitives[i], i});
  std::vector<std::string> names;
  for (const FlowQuantity& quantity : known) {
    if (name == quantity.name || name == quantity.title) return quantity;
    names.push_back(excerpt(quantity.name));
  }
  throw bad_input("{} has no field '{}'{} (it has {})", file_, excerpt(name),
                  suggestion(name, names), fmt::join(names, ", "));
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
                         bool with_gradients)
    : flow_(flow),
      shape_(shape),
      to_points_(flow.block(shape).basis->values(points)),
      map_to_points_(flow.block(shape).map->values(points)),
      values_(flow.stored_fields() + 4) {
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

// The curl of v is the sum of grad(xi) cross dv/dxi over the reference coordinates.
Point FlowSampler::vorticity(int point) const {
  const Metric<double, 3> metric = metric_of(tangents(point));
  Point sum;
  for (int axis = 0; axis < flow_.dimensions(); ++axis) {
    const Vec3<double> derivative = make_vec<3>([&](int i) {
      return i < flow_.dimensions() ? derivatives_[axis].row_times(point, stored(1 + i)) : 0;
    });
    sum = sum + cross(metric.rows[axis], derivative);
  }
  return metric.inverse_jacobian * sum;
}

const std::vector<double>& FlowSampler::values(int point) {
  const int fields = flow_.stored_fields();
  for (int field = 0; field < fields; ++field)
    values_[field] = to_points_.row_times(point, stored(field));
  const std::optional<double> gamma = flow_.gamma();
  if (!gamma) return values_;
  // Beside a shock, a polynomial may dip below zero between its points.
  const auto [density, velocity, pressure] = host_primitive(values_.data(), flow_.dimensions());
  const Primitive<double, 3> w{std::abs(density), velocity, std::abs(pressure)};
  values_[fields] = length(velocity) / Gas<double>{*gamma}.sound_speed(w);
  if (derivatives_.empty()) return values_;
  const Point curl = vorticity(point);
  for (int i = 0; i < 3; ++i) values_[fields + 1 + i] = flow_.dimensions() == 3 ? curl[i] : curl.z;
  return values_;
}

StateAndGradient<double, 3> FlowSampler::state_and_gradient(int point) {
  const std::vector<double>& gradients = flow_.block(shape_).gradients;
  const int dimensions = flow_.dimensions();
  const Index points = to_points_.columns();
  const double* const first = gradients.empty()
                                  ? stored(flow_.variables())
                                  : &gradients[row_ * points * flow_.variables() * dimensions];
  const auto derivative = [&](int axis) {
    if (axis == dimensions) return HostState{};
    return host_state(dimensions, [&](int variable) {
      return to_points_.row_times(point, first + (variable * dimensions + axis) * points);
    });
  };
  const Gas<double> gas{flow_.gamma().value()};
  return {gas.conserved(host_primitive(values(point).data(), dimensions)), make_vec<3>(derivative)};
}

Point FlowSampler::tangent(int point, Point direction) const {
  return dot(direction, tangents(point));
}

}  // namespace squall
