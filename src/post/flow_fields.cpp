#include "post/flow_fields.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "discretisation/host_solution.hpp"
#include "settings/free_stream.hpp"
#include "settings/settings.hpp"

namespace squall {
namespace {

bool mentions(std::string text, const std::string& name) {
  std::ranges::replace_if(
      text, [](char c) { return std::isalnum(c & 0xff) == 0 && c != '_'; }, ' ');
  return contains(split(text, ' '), name);
}

}  // namespace

double FlowQuantity::size_in(const std::vector<double>& sample) const {
  if (!formula)
    return components == 1 ? sample[first] : length(Point::load(&sample[first], components));
  double result = 0;
  formula->evaluate(
      1, [&](int input, Index, std::span<double> values) { values[0] = sample[input]; },
      [&](int, Index, std::span<const double> values) { result = values[0]; });
  return result;
}

FlowFields::FlowFields(std::string source, Config config, Variables stored,
                       std::vector<std::string> boundaries, int dimensions)
    : source_(std::move(source)),
      config_(std::move(config)),
      stored_(std::move(stored)),
      boundaries_(std::move(boundaries)),
      dimensions_(dimensions) {
  const Variables conserved = conserved_names(dimensions);
  const int variables = variables_in(dimensions);
  if (mach() >= variables && std::equal(conserved.begin(), conserved.end(), stored_.begin())) {
    gamma_ = read_gamma(config_);
    quantities_ = {{"density", "Density", 0},
                   {"velocity", "Velocity", 1, dimensions},
                   {"pressure", "Pressure", variables - 1},
                   {"mach", "Mach", mach()},
                   {"vorticity", "Vorticity", vorticity(), dimensions == 3 ? 3 : 1, true}};
  }
  for (int i = gamma_ ? variables : 0; i < mach(); ++i)
    quantities_.push_back({stored_[i], stored_[i], i});
}

void FlowFields::complete(std::vector<double>& sample, Point position, double time) const {
  for (int axis = 0; axis < 3; ++axis) sample[this->position() + axis] = position[axis];
  sample[this->time()] = time;
  if (!gamma_) return;
  // Beside a shock, a polynomial may dip below zero between its points.
  const auto [density, velocity, pressure] = host_primitive(sample.data(), dimensions_);
  sample[mach()] = length(velocity) / Gas<double>{*gamma_}.sound_speed(Primitive<double, 3>{
                                          std::abs(density), velocity, std::abs(pressure)});
}

// In an expression a hyphen is a minus, so avg-p becomes avg_p. An empty name is for no use.
Variables FlowFields::sample_names() const {
  Variables names = stored_;
  for (std::string& name : names) std::ranges::replace(name, '-', '_');
  names.resize(sample_size());
  std::ranges::copy(with_coordinates(dimensions_), names.begin() + position());
  if (!gamma_) return names;
  const Variables all = with_gradients(dimensions_, primitive_names(dimensions_));
  std::copy_n(all.begin(), variables_in(dimensions_), names.begin());
  std::copy(all.begin() + variables_in(dimensions_), all.end(), names.begin() + gradient(0));
  names[mach()] = "mach";
  for (int i = 0; i < (dimensions_ == 3 ? 3 : 1); ++i)
    names[vorticity() + i] =
        dimensions_ == 3 ? std::string("vorticity_") + axis_names[i] : "vorticity";
  return names;
}

Definitions FlowFields::definitions(bool with_cp) const {
  if (!gamma_) return {};
  const bool is_solid = dimensions_ == 3;
  const std::string square = is_solid ? "(u*u + v*v + w*w)" : "(u*u + v*v)";
  Definitions known{{"density", "rho"},
                    {"pressure", "p"},
                    {"velocity", "sqrt" + square},
                    {"E", fmt::format("p/(gamma - 1) + rho*{}/2", square)},
                    {"entropy", "p/pow(rho, gamma)"},
                    {"temperature", "p/rho"}};
  for (const std::string& name : velocity_names(dimensions_)) known["rho" + name] = "rho*" + name;
  if (is_solid) known["vorticity"] = "hypot(vorticity_x, hypot(vorticity_y, vorticity_z))";
  if (const auto stream =
          with_cp ? find_free_stream(config_, boundaries_, dimensions_) : std::nullopt) {
    const auto& [density, velocity, pressure] = stream->value;
    known["cp"] = fmt::format("(p - {})/{}", pressure, dynamic_pressure(density, velocity));
  }
  return known;
}

Variables FlowFields::names() const {
  Variables names;
  for (const std::string& name : sample_names()) {
    if (!name.empty() && !contains(names, name)) names.push_back(name);
  }
  for (const auto& [name, meaning] : definitions(true)) names.push_back(name);
  return names;
}

std::vector<FlowQuantity> FlowFields::quantities(const Variables& texts) const {
  std::vector<FlowQuantity> found;
  for (const std::string& text : texts) found.push_back(quantity(text));
  return found;
}

FlowQuantity FlowFields::quantity(const std::string& text) const {
  for (const FlowQuantity& quantity : quantities_) {
    if (text == quantity.name || text == quantity.title) return quantity;
  }
  const Variables names = sample_names();
  if (const auto found = std::ranges::find(names, text); found != names.end() && !text.empty()) {
    const auto index = static_cast<int>(found - names.begin());
    return {text, text, index, 1, index > time() || (index >= vorticity() && index < position())};
  }
  // Many cases call their specific heat cp, which must not be taken for the coefficient.
  const bool wants_cp = mentions(text, "cp");
  const Definitions known = definitions(wants_cp);
  if (wants_cp && !known.contains("cp"))
    throw bad_input(
        "{} has no field 'cp', which needs a gas with a single uniform, moving free "
        "stream; write out an expression such as (p - 1)/0.5",
        source_);
  auto formula = std::make_shared<const Program>(
      parse_field(text, source_, config_.section("constants"), names, known));
  bool needs_gradients = formula->reads_input_from(gradient(0));
  for (int i = vorticity(); i < position(); ++i) needs_gradients |= formula->reads_input(i);
  return {text, text, 0, 1, needs_gradients, std::move(formula)};
}

}  // namespace squall
