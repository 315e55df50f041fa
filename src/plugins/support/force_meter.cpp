#include "plugins/support/force_meter.hpp"

#include "config/expression.hpp"
#include "config/literal.hpp"
#include "plugins/support/plugin.hpp"
#include "settings/free_stream.hpp"

namespace squall {
namespace {

std::optional<ForceMeter::Reference> read_reference(const Section& section,
                                                    const SimulationView& simulation) {
  if (section.keys("ref-").empty()) return std::nullopt;
  const MeshPart& mesh = simulation.mesh().part;
  const bool is_solid = mesh.dimensions() == 3;
  const double density = evaluate_positive(section, "ref-rho");
  const Point velocity{evaluate_constant(section, "ref-u"), evaluate_constant(section, "ref-v"),
                       is_solid && section.has("ref-w") ? evaluate_constant(section, "ref-w") : 0};
  const double size = evaluate_positive(section, "ref-length");
  if (!is_solid && section.has("ref-area"))
    section.refuse("ref-area", {}, "in 2D, ref-length is the area of a unit span");
  const Point upwards = cross(unit_vector(2), velocity);
  if (length(upwards) == 0) throw section.error("ref-u", "and ref-v may not both be 0");
  return {{(1 / length(velocity)) * velocity, (1 / length(upwards)) * upwards,
           dynamic_pressure(density, velocity) *
               (is_solid ? evaluate_positive(section, "ref-area") : size),
           size,
           section.has("ref-p")
               ? evaluate_constant(section, "ref-p")
               : find_ambient_pressure(simulation.config(), mesh.boundaries, mesh.dimensions())}};
}

int read_boundary(const Section& section, const MeshPart& mesh) {
  if (plugin_suffix(section).empty())
    throw section.error("", "needs a boundary's name, as in [soln-plugin-fluidforce-wall]");
  return find_boundary(mesh, measured_boundary(section), section,
                       section.has("boundary") ? "boundary" : "");
}

Surface read_surface(const Section& section, const SimulationView& simulation) {
  const auto parse = [&](const std::string& text) {
    return parse_point(text, simulation.settings().dimensions);
  };
  return {simulation.job().device(), simulation.discretisation(),
          read_boundary(section, simulation.mesh().part),
          read_surface_rule(section, simulation.settings()),
          section.has("morigin") ? section.parse("morigin", parse) : Point()};
}

}  // namespace

// A `boundary` key leaves the suffix free, so that one boundary can have several instances.
std::string measured_boundary(const Section& section) {
  return section.has("boundary") ? section.text("boundary") : plugin_suffix(section);
}

ForceMeter::ForceMeter(const Section& section, const SimulationView& simulation, int rows)
    : dimensions_(simulation.settings().dimensions),
      has_moment_(section.has("morigin")),
      is_viscous_(simulation.settings().physics.is_navier_stokes()),
      reference_(read_reference(section, simulation)),
      integrals_(
          simulation.job(), read_surface(section, simulation), simulation.settings().physics.gamma,
          is_viscous_ ? std::optional(simulation.settings().physics.viscous.value().viscosity)
                      : std::nullopt,
          rows) {
  if (is_viscous_) simulation.flow().reserve_gradient();
}

void ForceMeter::find_ambient_load(const Section& section, const Communicator& world) {
  if (!reference_) return;
  const std::optional<Load> unit = integrals_.unit_load(world);
  if (!unit) return;
  if (!reference_->pressure) {
    throw SharedError(
        section.error("",
                      "needs ref-p, the free stream's pressure: its boundary is open, and the "
                      "case has no single far field to take it from"));
  }
  ambient_ = {*reference_->pressure * unit->force, *reference_->pressure * unit->moment};
}

std::vector<std::string> ForceMeter::columns() const {
  std::vector<std::string> columns;
  for (const std::string kind : {"p", "v"}) {
    if (kind == "v" && !is_viscous_) break;
    for (int axis = 0; axis < dimensions_; ++axis) columns.push_back(kind + axis_names[axis]);
    for (int axis = dimensions_ == 3 ? 0 : 2; axis < 3 && has_moment_; ++axis)
      columns.push_back('m' + kind + axis_names[axis]);
  }
  const std::array coefficients{"cl", "cd", "cm"};
  columns.insert(columns.end(), coefficients.begin(), coefficients.begin() + coefficient_count());
  return columns;
}

void ForceMeter::record(const FlowView& flow, const Moment& moment) const {
  integrals_.record(flow.solution(), moment);
  if (is_viscous_) integrals_.record_friction(flow.solution(), flow.gradient(), moment);
}

// A row of sums has the load of the pressure and perhaps that of friction.
std::vector<double> ForceMeter::collect(int rows) const {
  const std::vector<double> sums = integrals_.collect(rows);
  std::vector<double> values;
  for (std::size_t first = 0; first < sums.size(); first += integrals_.terms()) {
    Point force = -ambient_.force;
    double moment = -ambient_.moment.z;
    for (int offset = 0; offset < integrals_.terms(); offset += load_terms(dimensions_)) {
      const double* const terms = &sums[first + offset];
      values.insert(values.end(), terms,
                    terms + (has_moment_ ? load_terms(dimensions_) : dimensions_));
      const Load load = Load::of(terms, dimensions_);
      force = force + load.force;
      moment += load.moment.z;
    }
    if (!reference_) continue;
    values.push_back(dot(reference_->lift, force) / reference_->force);
    values.push_back(dot(reference_->direction, force) / reference_->force);
    // The moment coefficient is positive nose up.
    if (has_moment_) values.push_back(-moment / (reference_->force * reference_->length));
  }
  return values;
}

std::vector<Named<double>> ForceMeter::last_columns(const std::vector<double>& rows,
                                                    int count) const {
  const std::vector<std::string> names = columns();
  std::vector<Named<double>> values;
  for (int back = count; back > 0; --back)
    values.push_back({names.end()[-back], rows.end()[-back]});
  return values;
}

}  // namespace squall
