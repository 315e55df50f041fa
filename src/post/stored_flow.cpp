#include "post/stored_flow.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "discretisation/stored_points.hpp"
#include "kernels/physics/gas.hpp"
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
      has_gradients_(file.fields() == with_gradients(conserved_names)) {
  file.require_mesh(
      {mesh.file, mesh.uuid, per_shape([&](Shape shape) { return mesh.blocks[shape].size(); })},
      force);
  Config config = file.config();
  const std::vector<std::string>& fields = file.fields();
  if (stored_fields_ >= variable_count &&
      std::equal(conserved_names.begin(), conserved_names.end(), fields.begin())) {
    gamma_ = read_gamma(config);
    quantities_ = {{"density", "Density", 0},
                   {"velocity", "Velocity", 1, 2},
                   {"pressure", "Pressure", 3},
                   {"mach", "Mach", stored_fields_},
                   {"vorticity", "Vorticity", stored_fields_ + 1}};
  }
  pressure_ = gamma_ ? 3 : averaged_pressure(file, config);
  for (int i = gamma_ ? variable_count : 0; i < stored_fields_; ++i)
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
    const Primitive<double> w = gas.primitive(load_state(values, points));
    values[points] = w.velocity.x;
    values[2 * points] = w.velocity.y;
    values[3 * points] = w.pressure;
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
  for (int i = 0; gamma_ && i < variable_count; ++i)
    known.push_back({primitive_names[i], primitive_names[i], i});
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
      values_(flow.stored_fields() + 2) {
  if (!with_gradients) return;
  for (const NodalBasis* basis : {&*flow.block(shape).basis, &*flow.block(shape).map}) {
    for (const Point direction : {xi_direction, eta_direction})
      derivatives_.push_back(basis->derivatives(points, direction));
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

Point FlowSampler::gradient(int field, int point) const {
  const Point xi = metric_xi(combine(derivatives_[3], point, nodes_));
  const Point eta = metric_eta(combine(derivatives_[2], point, nodes_));
  return (1 / cross(xi, eta)) * (derivatives_[0].row_times(point, stored(field)) * xi +
                                 derivatives_[1].row_times(point, stored(field)) * eta);
}

const std::vector<double>& FlowSampler::values(int point) {
  const int fields = flow_.stored_fields();
  for (int field = 0; field < fields; ++field)
    values_[field] = to_points_.row_times(point, stored(field));
  if (const std::optional<double> gamma = flow_.gamma()) {
    // Beside a shock, a polynomial may dip below zero between its points.
    const Primitive<double> w{std::abs(values_[0]), {values_[1], values_[2]}, std::abs(values_[3])};
    values_[fields] = length(w.velocity) / Gas<double>{*gamma}.sound_speed(w);
    if (!derivatives_.empty()) values_[fields + 1] = gradient(2, point).x - gradient(1, point).y;
  }
  return values_;
}

StateAndGradient<double> FlowSampler::state_and_gradient(int point) {
  const std::vector<double>& gradients = flow_.block(shape_).gradients;
  const Index points = to_points_.columns();
  std::array<double, 2 * variable_count> components{};
  const double* const first =
      gradients.empty() ? stored(variable_count) : &gradients[row_ * components.size() * points];
  for (int i = 0; i < std::ssize(components); ++i)
    components[i] = to_points_.row_times(point, first + i * points);
  return {Gas<double>{flow_.gamma().value()}.conserved(load_primitive(values(point).data())),
          {load_state(components.data(), 2), load_state(components.data() + 1, 2)}};
}

Point FlowSampler::tangent(int point, Point direction) const {
  return direction.x * combine(derivatives_[2], point, nodes_) +
         direction.y * combine(derivatives_[3], point, nodes_);
}

}  // namespace squall
